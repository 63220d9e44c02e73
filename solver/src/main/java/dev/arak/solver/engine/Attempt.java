package dev.arak.solver.engine;

import dev.arak.kernels.Pivoting;
import dev.arak.kernels.SignedPivots;
import dev.arak.solver.scaling.Scaling;
import org.jspecify.annotations.Nullable;

/**
 * All that decides one factor. An engine makes just this, and leaves it to the driver what to try next.
 *
 * @param limitsFill whether to give up once pivoting has made the factor many times its planned size
 * @param known the pivots to try first
 */
public record Attempt(
        Problem problem,
        Scaling scaling,
        Pivoting rule,
        boolean limitsFill,
        @Nullable KnownPivots known) {
    /** A factor is overgrown when pivoting has added this many times its planned bytes, and this many more. */
    private static final int MOST_GROWTH = 3;

    private static final long FREE_BYTES = 2 << 20;

    /** The same for a part of the matrix. */
    public Attempt of(Problem part, Scaling scales, @Nullable KnownPivots pivots) {
        return new Attempt(part, scales, rule, limitsFill, pivots);
    }

    /** The rule for the pivots of a factor with these unknowns in its columns. */
    public Pivoting pivoting(int[] order, Settings settings) {
        Regularization given = settings.internal().regularization();
        return given == null
                ? rule
                : new Pivoting(
                        rule.threshold(),
                        0,
                        false,
                        rule.end(),
                        new SignedPivots(given.signs(), given.threshold(), given.replacement(), order, scaling.rows()));
    }

    /** The bytes that pivoting may add to a factor. */
    public long roomToGrow(long plannedBytes) {
        return limitsFill ? overgrowth(plannedBytes) : Long.MAX_VALUE;
    }

    /** The growth from which a factor is overgrown. */
    public static long overgrowth(long plannedBytes) {
        return MOST_GROWTH * plannedBytes + FREE_BYTES;
    }
}
