package dev.arak.solver.engine;

import dev.arak.kernels.Pivoting;
import dev.arak.kernels.SignedPivots;
import dev.arak.solver.scaling.Scaling;

/** All that decides one factor. An engine makes just this; what to try next is {@link Fallback}'s to say. */
public record Attempt(Problem problem, Scaling scaling, Numerics numerics) {
    /** A factor is crowded when pivoting has added this many times its planned bytes, and this many more. */
    private static final int CROWDED_GROWTH = 3;

    private static final long CROWDED_BYTES = 2 << 20;

    /** Ends an attempt whose factor is crowded. */
    public static final class Crowded extends RuntimeException {
        private static final long serialVersionUID = 1;

        Crowded() {
            super("pivoting fills the factor", null, false, false);
        }
    }

    /** The rule for the pivots of a factor with these unknowns in its columns. */
    public Pivoting pivoting(int[] order) {
        Pivoting usual = problem.pivoting(numerics);
        Numerics.Regularization given = numerics.regularization();
        return given == null
                ? usual
                : new Pivoting(
                        usual.threshold(),
                        0,
                        false,
                        usual.end(),
                        new SignedPivots(given.signs(), given.threshold(), given.replacement(), order, scaling.rows()));
    }

    /** The bytes that pivoting may add to a factor. A threshold that the caller chose is kept at any cost. */
    public long roomToGrow(long plannedBytes) {
        return mayRelax() ? crowding(plannedBytes) : Long.MAX_VALUE;
    }

    public boolean mayRelax() {
        return problem.remedy().crowding() == Remedy.Crowding.WATCHED
                && problem.approximation().lowRank() == 0
                && numerics.pivotThreshold() == Numerics.DEFAULT_THRESHOLD;
    }

    /** The growth from which a factor is crowded. */
    public static long crowding(long plannedBytes) {
        return CROWDED_GROWTH * plannedBytes + CROWDED_BYTES;
    }

    public static void requireRoom(long grownBytes, long roomToGrow) {
        if (grownBytes > roomToGrow) {
            throw new Crowded();
        }
    }

    public Breakdown breakdown(int unknown, double growth) {
        return new Breakdown(problem, unknown, growth, scaling);
    }
}
