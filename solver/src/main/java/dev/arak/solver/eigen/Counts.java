package dev.arak.solver.eigen;

import dev.arak.solver.eigen.LockedPairs.Pair;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The number of eigenvalues below each shift so far, but for a constant, held against those that were found (Sylvester's law of inertia). */
final class Counts {
    /** A shift is clear of an eigenvalue at so many times its noise. Counts that contradict the pairs raise that, up to the limit. */
    private static final double FIRST_CLEARANCE = 32;

    private static final double LAST_CLEARANCE = 32 * 4096;

    /** Between two shifts, so many eigenvalues have not been found. */
    record Gap(double low, double high, int missing) {}

    private final LockedPairs locked;
    private final Map<Double, Integer> below = new TreeMap<>();
    private double clearance = FIRST_CLEARANCE;

    Counts(LockedPairs locked) {
        this.locked = locked;
    }

    void put(double shift, int count) {
        below.put(shift + 0.0, count);
    }

    double reach(Pair pair) {
        return clearance * pair.noise();
    }

    /** The nearest point in a direction, from this one on, at which a count can be trusted. */
    double clear(double point, int direction) {
        double clear = point;
        for (boolean moved = true; moved; ) {
            moved = false;
            for (Pair pair : locked.pairs) {
                double beyond = pair.value() + direction * reach(pair);
                if (Math.abs(clear - pair.value()) < reach(pair) && direction * (beyond - clear) > 0) {
                    clear = beyond;
                    moved = true;
                }
            }
        }
        return clear;
    }

    /** Trusts fewer counts, and tells whether that is still of use. */
    boolean doubt() {
        clearance *= clearance < LAST_CLEARANCE ? 8 : 1;
        return clearance < LAST_CLEARANCE;
    }

    /** All the stretches between trusted counts, in order. */
    List<Gap> gaps() {
        double[] shifts = below.keySet().stream()
                .filter(shift -> clear(shift, 1) == shift || clear(shift, -1) == shift)
                .mapToDouble(shift -> shift)
                .toArray();
        return IntStream.range(1, shifts.length)
                .mapToObj(k -> new Gap(shifts[k - 1], shifts[k], unfound(shifts[k]) - unfound(shifts[k - 1])))
                .toList();
    }

    private int unfound(double shift) {
        return Objects.requireNonNull(below.get(shift)) - locked.below(shift);
    }
}
