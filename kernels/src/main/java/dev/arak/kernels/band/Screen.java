package dev.arak.kernels.band;

import dev.arak.kernels.Training;
import java.util.Arrays;

/**
 * Looks over a few rows of a band of residuals at a time, for those lanes that need no closer look. It exists only as
 * vector loops: until they are compiled, the closer look is the faster way.
 */
public final class Screen {
    public static final int ROWS = 64;

    /** Below this, underflow takes a term's digits. */
    public static final double UNDERFLOW = Double.MIN_NORMAL / Math.ulp(1.0);

    /** The rows of {@link #figures}. Each of these three is a largest modulus, and the next row has it with weights. */
    public static final int SOLUTION = 0;

    public static final int SIDE = 2;
    public static final int RESIDUAL = 4;

    /** The shares of a row's terms that its residual may have: unremarked, and to be dropped as a rounding error. */
    static final int HARMLESS = 6;

    static final int ROUNDING = 7;
    static final int EXCESS = 8;

    private static final Training TRAINING = new Training() {
        private final Screen zeros = new Screen(0);

        @Override
        protected void exercise(boolean vectors, int depth, int call) {
            if (vectors) {
                zeros.run(zeros.sides, 0, depth);
            } else {
                Bands.exerciseProduct(false, 4);
            }
        }
    };

    /** B, A·X and |A|·|X|, which the caller fills. */
    public final double[] sides = Bands.allocate(ROWS);

    public final double[] products = Bands.allocate(ROWS);
    public final double[] sizes = Bands.allocate(ROWS);

    /** B − A·X without its rounding errors. */
    public final double[] kept = Bands.allocate(ROWS);

    private final double[] residuals = Bands.allocate(ROWS);
    private final double[] figures = Bands.allocate(EXCESS + 1);

    public Screen(double rounding) {
        Arrays.fill(figures, Bands.at(ROUNDING), Bands.at(ROUNDING + 1), rounding);
    }

    /** Whether to screen so many rows. */
    public static boolean isReady(int rows) {
        return TRAINING.isDone(4 * rows);
    }

    /** Forgets all maxima, and finds those of a whole band of solutions. */
    public void begin(double[] x, double[] weights) {
        Arrays.fill(figures, 0, Bands.at(HARMLESS), 0);
        for (int top = 0; top < weights.length; top += ROWS) {
            FencedBands.raise(x, top, weights, top, Math.min(weights.length, top + ROWS), figures, SOLUTION);
        }
    }

    public void allow(int lane, double harmless) {
        figures[Bands.at(HARMLESS) + lane] = harmless;
    }

    /** Screens the rows that have been filled, whose weights are a range. */
    public void run(double[] weights, int from, int to) {
        FencedBands.screen(sides, products, sizes, to - from, figures, residuals, kept);
        FencedBands.raise(sides, 0, weights, from, to, figures, SIDE);
        FencedBands.raise(residuals, 0, weights, from, to, figures, RESIDUAL);
    }

    /** Whether all of those rows are harmless. */
    public boolean passes(int lane) {
        return figures[Bands.at(EXCESS) + lane] <= 0;
    }

    public double largest(int figure, boolean weighted, int lane) {
        return figures[Bands.at(figure + (weighted ? 1 : 0)) + lane];
    }
}
