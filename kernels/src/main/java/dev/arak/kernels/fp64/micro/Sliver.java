package dev.arak.kernels.fp64.micro;

import dev.arak.kernels.Fp64;
import java.util.Arrays;

/**
 * The unit of storage and of work: {@link #ROWS} consecutive rows of a panel, stored column after column, so that one
 * column is one cache line and the micro-kernel reads it with no packing.
 */
public final class Sliver {
    public static final int ROWS = 64 / Double.BYTES;
    public static final int SHIFT = Integer.numberOfTrailingZeros(ROWS);

    /** The columns that the micro-kernel produces at once: ten accumulators, as many as 16 registers bear. */
    public static final int TILE = 5;

    private Sliver() {}

    /** The slivers that hold this many rows. */
    public static int count(int rows) {
        return (rows + ROWS - 1) >>> SHIFT;
    }

    public static int padded(int rows) {
        return count(rows) << SHIFT;
    }

    /** The tiles that hold this many columns. */
    public static int tiles(int columns) {
        return (columns + TILE - 1) / TILE;
    }

    /** Rounds to the precision of the factor. */
    @SuppressWarnings("cast")
    public static double narrow(@Fp64 double value) {
        return (double) value;
    }

    /** The array if it is long enough, and otherwise a longer one with other contents. */
    public static double[] atLeast(double[] scratch, int length) {
        return scratch.length >= length ? scratch : new double[withRoom(length)];
    }

    /** The same, beginning with so many zeros. */
    public static double[] cleared(double[] scratch, int length) {
        double[] array = atLeast(scratch, length);
        Arrays.fill(array, 0, length, 0);
        return array;
    }

    public static int[] atLeast(int[] scratch, int length) {
        return scratch.length >= length ? scratch : new int[withRoom(length)];
    }

    private static int withRoom(int length) {
        return Math.max(length, length + length / 2);
    }
}
