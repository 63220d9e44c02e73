package dev.arak.kernels.bytes;

import java.util.LinkedHashSet;
import java.util.List;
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

    private final Stretches gaps = new Stretches();

    /** The gaps and the idle segments. */
    private final Stretches unheld = new Stretches();

    private final NavigableMap<Integer, Segment> byLine = new TreeMap<>();

    /** The segments that nobody holds, the one that was let go first in front. */
    private final Set<Segment> idle = new LinkedHashSet<>();

    /** The first line of each bank is one past the last of the bank before, so that no gap reaches from one into the next. */
    public Pool(int banks, int lines) {
        for (int bank = 0; bank < banks; bank++) {
            gaps.add(bank * (lines + 1), lines);
            unheld.add(bank * (lines + 1), lines);
        }
    }

    /** A held segment, or null if those that are held leave no room. */
    public @Nullable Segment allocate(int lines) {
        if (unheld.lowest(lines) < 0) {
            return null;
        }
        for (boolean fits = gaps.lowest(lines) >= 0; !fits; ) {
            fits = evict(idle.iterator().next()) >= lines;
        }
        return take(gaps.lowest(lines), lines);
    }

    /**
     * The same for one that will be held for long. If it finds no gap it goes as low as it can, whatever must leave for it: strewn
     * over the banks, such segments would leave no long stretch between them.
     */
    public @Nullable Segment allocateLasting(int lines) {
        int line = gaps.lowest(lines);
        line = line >= 0 ? line : unheld.lowest(lines);
        if (line < 0) {
            return null;
        }
        List.copyOf(byLine.subMap(line, line + lines).values()).forEach(this::evict);
        return take(line, lines);
    }

    private Segment take(int line, int lines) {
        Segment segment = new Segment(line, lines);
        gaps.remove(line, lines);
        unheld.remove(line, lines);
        byLine.put(line, segment);
        return segment;
    }

    /** Gives back all but the first lines of a held segment. */
    public void trim(Segment segment, int lines) {
        if (lines < segment.lines) {
            free(new Segment(segment.line + lines, segment.lines - lines));
            segment.lines = lines;
        }
    }

    public void hold(Segment segment) {
        if (segment.holds++ == 0) {
            idle.remove(segment);
            unheld.remove(segment.line, segment.lines);
        }
    }

    public void letGo(Segment segment) {
        if (--segment.holds == 0) {
            idle.add(segment);
            unheld.add(segment.line, segment.lines);
        }
    }

    public void free(Segment segment) {
        if (segment.holds > 0) {
            unheld.add(segment.line, segment.lines);
        }
        evict(segment);
    }

    /** Returns the length of the gap that the segment is now part of. */
    private int evict(Segment segment) {
        segment.present = false;
        idle.remove(segment);
        byLine.remove(segment.line);
        return gaps.add(segment.line, segment.lines);
    }
}
