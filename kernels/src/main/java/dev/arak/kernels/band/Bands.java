package dev.arak.kernels.band;

import dev.arak.kernels.Training;

/**
 * A band is {@link #WIDTH} vectors, stored row by row, so that a row is one cache line and an entry of a sparse matrix
 * is read once for all of them. Each vector gets the bits that it would get alone. So there are only vector loops, and
 * until those are {@linkplain #areReady compiled} the callers take the vectors one by one.
 */
public final class Bands {
    public static final int WIDTH = 8;

    /** Fewer vectors go faster one by one. */
    public static final int FEWEST = 3;

    /** Where row 0 lies, so that rows begin on cache lines in an array that has regions of the heap to itself. */
    private static final int FIRST = 6;

    /** A call of the vector loops stays this short, in case the JVM has dropped their code. */
    private static final int ENTRIES_IN_A_CALL = 4096;

    static final Training TRAINING = new Training() {
        @Override
        protected void exercise(boolean vectors, int depth, int call) {
            Zeros.exercise(vectors, depth, call);
        }
    };

    private static final class Zeros {
        static final int MIDDLE = 16;
        static final int[] INDICES = new int[2 * MIDDLE];
        static final double[] BAND = allocate(2 * MIDDLE);
        static final RowIndex ROWS = new RowIndex(new int[] {0, 4, 4, 5, 2 * MIDDLE}, INDICES, INDICES);
        static final Screen SCREEN = new Screen(0);

        /** The plain loop is a yardstick: it takes about as long as the vectors would, one by one. */
        static void exercise(boolean vectors, int depth, int call) {
            if (vectors) {
                FencedBands.subtract(BAND, INDICES, INDICES, BAND, 0, MIDDLE, depth, call % 256 < 128 ? 1 : -1);
                FencedBands.scale(BAND, BAND, 0, depth);
                SCREEN.run(ROWS, BAND, BAND, BAND, 0, Math.min(depth, 4));
            } else {
                for (int at = 0; at < BAND.length; at++) {
                    BAND[INDICES[at % MIDDLE]] -= BAND[at];
                }
            }
        }
    }

    private Bands() {}

    /**
     * Whether to take vectors of this length as bands.
     *
     * @param entries what one vector alone reads otherwise, which counts towards the training
     */
    public static boolean areReady(int rows, long entries) {
        return rows < Integer.MAX_VALUE / WIDTH - FIRST && TRAINING.isDone((int) Math.min(1 << 24, entries / 4 + rows));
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
            FencedBands.subtract(
                    x,
                    targets,
                    sources,
                    values,
                    offset,
                    first + step * done,
                    Math.min(ENTRIES_IN_A_CALL, count - done),
                    step);
        }
    }

    /** Multiplies each row of a range by its factor. */
    public static void scale(double[] x, double[] factors, int from, int to) {
        for (int top = from; top < to; top += ENTRIES_IN_A_CALL) {
            FencedBands.scale(x, factors, top, Math.min(to, top + ENTRIES_IN_A_CALL));
        }
    }
}
