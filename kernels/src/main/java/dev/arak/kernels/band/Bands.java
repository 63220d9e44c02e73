package dev.arak.kernels.band;

import dev.arak.kernels.Training;

/**
 * A band is {@link #WIDTH} vectors, stored row by row, so that a row is one cache line and an entry of a sparse matrix
 * is read once for all of them. Each vector gets the bits that it would get alone, from plain loops and vector loops alike.
 */
public final class Bands {
    public static final int WIDTH = 8;

    /** Where row 0 lies, so that rows begin on cache lines in an array that has regions of the heap to itself. */
    private static final int FIRST = 6;

    /** A call of the vector loops stays this short, in case the JVM has dropped their code. */
    private static final int ENTRIES_IN_A_CALL = 4096;

    private static final Training SUBTRACTION = new Training() {
        @Override
        protected void exercise(boolean vectors, int depth, int call) {
            int step = call % 256 < 128 ? 1 : -1;
            subtract(vectors, Zeros.BAND, Zeros.INDICES, Zeros.INDICES, Zeros.BAND, 0, Zeros.MIDDLE, depth, step);
        }
    };

    private static final Training SCALING = new Training() {
        @Override
        protected void exercise(boolean vectors, int depth, int call) {
            scale(vectors, Zeros.BAND, Zeros.BAND, 0, depth);
        }
    };

    private static final Training PRODUCT = new Training() {
        @Override
        protected void exercise(boolean vectors, int depth, int call) {
            exerciseProduct(vectors, Math.min(depth, 4));
        }
    };

    private static final class Zeros {
        static final int MIDDLE = 16;
        static final int[] INDICES = new int[2 * MIDDLE];
        static final double[] BAND = allocate(2 * MIDDLE);
        static final RowIndex ROWS = new RowIndex(new int[] {0, 4, 4, 5, 2 * MIDDLE}, INDICES, INDICES);
    }

    private Bands() {}

    static void exerciseProduct(boolean vectors, int rows) {
        multiply(vectors, Zeros.ROWS, Zeros.BAND, Zeros.BAND, 0, rows, Zeros.BAND, Zeros.BAND);
    }

    /** Whether a band of so many rows fits an array. */
    public static boolean fits(int rows) {
        return rows < Integer.MAX_VALUE / WIDTH - FIRST;
    }

    public static double[] allocate(int rows) {
        return new double[at(rows)];
    }

    public static int at(int row) {
        return FIRST + WIDTH * row;
    }

    /** Row {@code targets[k]} -= {@code values[offset + k]} times row {@code sources[k]}, for k = first, first + step, … */
    public static void subtract(
            double[] x, int[] targets, int[] sources, double[] values, int offset, int first, int count, int step) {
        for (int done = 0; done < count; done += ENTRIES_IN_A_CALL) {
            int part = Math.min(ENTRIES_IN_A_CALL, count - done);
            subtract(SUBTRACTION.isDone(part), x, targets, sources, values, offset, first + step * done, part, step);
        }
    }

    private static void subtract(
            boolean vectors,
            double[] x,
            int[] targets,
            int[] sources,
            double[] values,
            int offset,
            int first,
            int count,
            int step) {
        if (vectors) {
            FencedBands.subtract(x, targets, sources, values, offset, first, count, step);
            return;
        }
        for (int k = first, end = first + step * count; k != end; k += step) {
            int target = at(targets[k]);
            int source = at(sources[k]);
            double value = values[offset + k];
            for (int lane = 0; lane < WIDTH; lane++) {
                x[target + lane] -= value * x[source + lane];
            }
        }
    }

    /** Multiplies each row of a range by its factor. */
    public static void scale(double[] x, double[] factors, int from, int to) {
        for (int top = from; top < to; top += ENTRIES_IN_A_CALL) {
            int bottom = Math.min(to, top + ENTRIES_IN_A_CALL);
            scale(SCALING.isDone(bottom - top), x, factors, top, bottom);
        }
    }

    private static void scale(boolean vectors, double[] x, double[] factors, int from, int to) {
        if (vectors) {
            FencedBands.scale(x, factors, from, to);
            return;
        }
        for (int row = from; row < to; row++) {
            for (int lane = 0; lane < WIDTH; lane++) {
                x[at(row) + lane] *= factors[row];
            }
        }
    }

    /** Makes two bands of a range of the rows of A·X, with compensated sums, and of |A|·|X|. The values lie by rows. */
    public static void multiply(
            RowIndex a, double[] values, double[] x, int from, int to, double[] products, double[] sizes) {
        int entries = a.starts()[to] - a.starts()[from];
        multiply(PRODUCT.isDone(entries), a, values, x, from, to, products, sizes);
    }

    private static void multiply(
            boolean vectors,
            RowIndex a,
            double[] values,
            double[] x,
            int from,
            int to,
            double[] products,
            double[] sizes) {
        if (vectors) {
            FencedBands.multiply(a, values, x, from, to, products, sizes);
            return;
        }
        for (int row = from; row < to; row++) {
            multiply(a.columns(), values, a.starts()[row], a.starts()[row + 1], x, products, sizes, at(row - from));
        }
    }

    /** Two lanes at a time, whose sums then overlap. */
    private static void multiply(
            int[] columns, double[] values, int first, int end, double[] x, double[] products, double[] sizes, int at) {
        for (int lane = 0; lane < WIDTH; lane += 2) {
            double sum0 = 0, lost0 = 0, size0 = 0, sum1 = 0, lost1 = 0, size1 = 0;
            for (int k = first; k < end; k++) {
                double term0 = values[k] * x[at(columns[k]) + lane];
                double term1 = values[k] * x[at(columns[k]) + lane + 1];
                double next0 = sum0 + term0;
                double next1 = sum1 + term1;
                lost0 += (sum0 - next0) + term0;
                lost1 += (sum1 - next1) + term1;
                size0 += Math.abs(term0);
                size1 += Math.abs(term1);
                sum0 = next0;
                sum1 = next1;
            }
            products[at + lane] = sum0 + lost0;
            products[at + lane + 1] = sum1 + lost1;
            sizes[at + lane] = size0;
            sizes[at + lane + 1] = size1;
        }
    }
}
