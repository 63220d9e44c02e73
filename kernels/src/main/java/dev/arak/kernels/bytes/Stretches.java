package dev.arak.kernels.bytes;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** A set of lines, kept as its longest unbroken stretches. */
final class Stretches {
    /** The end of each stretch, by its first line. */
    private final NavigableMap<Integer, Integer> ends = new TreeMap<>();

    /** The first line of the lowest stretch that has so many, or -1. */
    int lowest(int lines) {
        for (Map.Entry<Integer, Integer> stretch : ends.entrySet()) {
            if (stretch.getValue() - stretch.getKey() >= lines) {
                return stretch.getKey();
            }
        }
        return -1;
    }

    /** Takes lines that are not in the set, and returns the length of the stretch that they are now part of. */
    int add(int line, int lines) {
        int end = Objects.requireNonNullElse(ends.remove(line + lines), line + lines);
        Map.Entry<Integer, Integer> before = ends.floorEntry(line);
        int start = before != null && before.getValue() == line ? before.getKey() : line;
        ends.put(start, end);
        return end - start;
    }

    /** Takes lines that are all in the set. */
    void remove(int line, int lines) {
        int start = ends.floorKey(line);
        int end = Objects.requireNonNull(ends.remove(start));
        if (start < line) {
            ends.put(start, line);
        }
        if (line + lines < end) {
            ends.put(line + lines, end);
        }
    }
}
