package dev.arak.ordering.support;

import dev.arak.threads.Workers;

/** The check that compressed index arrays pass before they are trusted. */
public final class PatternCheck {
    private PatternCheck() {}

    /** Requires n lists that lie end to end from offset 0 and hold indices in [0, n). */
    public static void requireSquare(int n, int[] starts, int[] indices, Workers workers) {
        if (n < 0 || starts.length != n + 1 || starts[0] != 0) {
            throw new IllegalArgumentException("a pattern of order n needs n + 1 starts, the first of them 0");
        }
        for (int k = 0; k < n; k++) {
            if (starts[k + 1] < starts[k] || starts[k + 1] > indices.length) {
                throw new IllegalArgumentException("start " + (k + 1) + " decreases or lies beyond the indices");
            }
        }
        workers.each(starts[n] / 2, starts[n], (from, to) -> requireBelow(n, indices, from, to));
    }

    private static void requireBelow(int n, int[] indices, int from, int to) {
        for (int p = from; p < to; p++) {
            if (indices[p] < 0 || indices[p] >= n) {
                throw new IllegalArgumentException("index " + indices[p] + " lies outside [0, " + n + ")");
            }
        }
    }
}
