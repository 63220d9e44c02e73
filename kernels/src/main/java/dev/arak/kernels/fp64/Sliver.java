package dev.arak.kernels.fp64;

import dev.arak.kernels.Fp64;
import java.util.Arrays;

/**
 * The unit of storage and of work: {@link #ROWS} consecutive rows of a panel, stored column after column, so that one
 * column is one cache line and the micro-kernel reads it with no packing.
 */
public final class Sliver {
    static final int ROWS = 64 / Double.BYTES;
    static final int SHIFT = Integer.numberOfTrailingZeros(ROWS);

    /** The columns that the micro-kernel produces at once: ten accumulators, as many as 16 registers bear. */
    static final int TILE = 5;

    private Sliver() {}

    /** The slivers that hold this many rows. */
    static int count(int rows) {
        return (rows + ROWS - 1) >>> SHIFT;
    }

    public static int padded(int rows) {
        return count(rows) << SHIFT;
    }

    /** The tiles that hold this many columns. */
    static int tiles(int columns) {
        return (columns + TILE - 1) / TILE;
    }

    /** Rounds to the precision of the factor. */
    @SuppressWarnings("cast")
    static double narrow(@Fp64 double value) {
        return (double) value;
    }

    /** The array if it is long enough, and otherwise a longer one with other contents. */
    static double[] atLeast(double[] scratch, int length) {
        return scratch.length >= length ? scratch : new double[withRoom(length)];
    }

    /** The same, beginning with so many zeros. */
    static double[] cleared(double[] scratch, int length) {
        double[] array = atLeast(scratch, length);
        Arrays.fill(array, 0, length, 0);
        return array;
    }

    static int[] atLeast(int[] scratch, int length) {
        return scratch.length >= length ? scratch : new int[withRoom(length)];
    }

    private static int withRoom(int length) {
        return Math.max(length, length + length / 2);
    }
}
