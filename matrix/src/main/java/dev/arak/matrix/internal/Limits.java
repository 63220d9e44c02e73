package dev.arak.matrix.internal;

/** What arrays indexed by {@code int} allow. */
public final class Limits {
    /** The most rows, columns or stored entries of a matrix: one less than the longest array that every JVM makes. */
    public static final int MAX_SIZE = Integer.MAX_VALUE - 9;

    private Limits() {}

    /** Refuses a negative or oversized dimension. */
    public static void checkShape(int rows, int columns) {
        if (Math.min(rows, columns) < 0 || Math.max(rows, columns) > MAX_SIZE) {
            throw new IllegalArgumentException(
                    "a matrix cannot be " + rows + " x " + columns + ": each size must be from 0 to " + MAX_SIZE);
        }
    }

    /** The number of entries in a dense matrix, which must fit one array. */
    public static int denseLength(int rows, int columns) {
        checkShape(rows, columns);
        return entryCount((long) rows * columns, "a dense " + rows + " x " + columns + " matrix");
    }

    /** Narrows a number of entries, which must fit one array. */
    public static int entryCount(long entries, String matrix) {
        if (entries > MAX_SIZE) {
            throw new IllegalArgumentException(matrix + " has " + entries + " entries, and the limit is " + MAX_SIZE);
        }
        return (int) entries;
    }

    /** The next length for an array that must hold {@code index} now, and will need {@code declared} places at most. */
    public static int grown(int index, int declared) {
        return (int) Math.min(2L * index + 1024, declared);
    }
}
