package dev.arak.kernels.bytes;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Deals out banks of memory in segments of whole lines. When it runs short, the least recently used that is not held leaves. */
public final class Pool {
    public static final class Segment {
        public final int line;
        public int lines;
        private boolean present = true;
        private int holds = 1;

        private Segment(int line, int lines) {
            this.line = line;
            this.lines = lines;
        }

        public boolean isPresent() {
            return present;
        }
    }

    /** The length of each gap, by its first line. */
    private final NavigableMap<Integer, Integer> gaps = new TreeMap<>();

    /** The segments that nobody holds, the one that was let go first in front. */
    private final Set<Segment> idle = new LinkedHashSet<>();

    /** The first line of each bank is one past the last of the bank before, so that no gap reaches from one into the next. */
    public Pool(int banks, int lines) {
        for (int bank = 0; bank < banks; bank++) {
            gaps.put(bank * (lines + 1), lines);
        }
    }

    /** A held segment, or null if those that are held leave no room. */
    public @Nullable Segment allocate(int lines) {
        Map.Entry<Integer, Integer> gap = gaps.entrySet().stream()
                .filter(entry -> entry.getValue() >= lines)
                .findFirst()
                .map(Map.Entry::copyOf)
                .orElse(null);
        while (gap == null || gap.getValue() < lines) {
            if (idle.isEmpty()) {
                return null;
            }
            gap = free(idle.iterator().next());
        }
        gaps.remove(gap.getKey());
        if (gap.getValue() > lines) {
            gaps.put(gap.getKey() + lines, gap.getValue() - lines);
        }
        return new Segment(gap.getKey(), lines);
    }

    /** Gives back all but the first lines of a segment. */
    public void trim(Segment segment, int lines) {
        if (lines < segment.lines) {
            free(new Segment(segment.line + lines, segment.lines - lines));
            segment.lines = lines;
        }
    }

    public void hold(Segment segment) {
        segment.holds++;
        idle.remove(segment);
    }

    public void letGo(Segment segment) {
        if (--segment.holds == 0) {
            idle.add(segment);
        }
    }

    /** Returns the gap that the segment is now part of. */
    public Map.Entry<Integer, Integer> free(Segment segment) {
        segment.present = false;
        idle.remove(segment);
        Integer after = gaps.remove(segment.line + segment.lines);
        int end = segment.line + segment.lines + (after == null ? 0 : after);
        Map.Entry<Integer, Integer> before = gaps.floorEntry(segment.line);
        int start =
                before != null && before.getKey() + before.getValue() == segment.line ? before.getKey() : segment.line;
        gaps.put(start, end - start);
        return Map.entry(start, end - start);
    }
}
