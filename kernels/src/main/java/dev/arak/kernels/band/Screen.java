package dev.arak.kernels.band;

import java.util.Arrays;

/** Finds a band of residuals, a few rows at a time, and tells which lanes need no closer look. */
public final class Screen {
    public static final int ROWS = 64;

    private static final int LONGEST_IN_CACHE = 1 << 20;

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

    /** B, which the caller fills. */
    public final double[] sides = Bands.allocate(ROWS);

    /** B − A·X with compensated sums, the same without its rounding errors, and |A|·|X|. */
    public final double[] residuals = Bands.allocate(ROWS);

    public final double[] kept = Bands.allocate(ROWS);
    public final double[] sizes = Bands.allocate(ROWS);

    private final double[] figures = Bands.allocate(EXCESS + 1);

    /** Keeps the reads of {@link #fetch} alive. */
    @SuppressWarnings("unused")
    private long fetched;

    public Screen(double rounding) {
        Arrays.fill(figures, Bands.at(ROUNDING), Bands.at(ROUNDING + 1), rounding);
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

    /** Takes a range of rows. The values lie by rows too. */
    public void run(RowIndex a, double[] values, double[] x, double[] weights, int from, int to) {
        if (x.length > LONGEST_IN_CACHE) {
            fetch(a.columns(), a.starts()[from], a.starts()[to], x);
        }
        FencedBands.residual(a, values, x, from, to, sides, residuals, sizes);
        FencedBands.screen(sides, residuals, sizes, to - from, figures, kept);
        FencedBands.raise(sides, 0, weights, from, to, figures, SIDE);
        FencedBands.raise(residuals, 0, weights, from, to, figures, RESIDUAL);
    }

    /** One flat loop has many misses of the cache under way at once, and the loops over single rows have few. */
    private void fetch(int[] columns, int from, int to, double[] x) {
        long bits = 0;
        for (int k = from; k < to; k++) {
            bits |= Double.doubleToRawLongBits(x[Bands.at(columns[k])]);
        }
        fetched = bits;
    }

    /** Whether all of those rows are harmless. */
    public boolean passes(int lane) {
        return figures[Bands.at(EXCESS) + lane] <= 0;
    }

    public double largest(int figure, boolean weighted, int lane) {
        return figures[Bands.at(figure + (weighted ? 1 : 0)) + lane];
    }
}
