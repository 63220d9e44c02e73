package dev.arak.solver.engine;

import dev.arak.solver.scaling.Scaling;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How a factorization departs from the options, after one that followed them was not to be trusted.
 *
 * @param delays whether pivots are delayed although static pivoting was asked for
 * @param mildScaling gives the scaling to use in place of the usual one
 * @param threshold the least pivot threshold, or zero
 * @param rook whether LU holds both triangles to the threshold
 * @param crowding what is done about pivoting that makes the factor many times its planned size
 */
public record Remedy(
        boolean delays, @Nullable Supplier<Scaling> mildScaling, double threshold, boolean rook, Crowding crowding) {
    public static final Remedy NONE = new Remedy(false, null, 0, false, Crowding.WATCHED);

    public enum Crowding {
        /** The attempt is given up if it happens. */
        WATCHED,
        /** The threshold is all but dropped, and the factor is tested instead. */
        RELAXED,
        /** The factor grows as it must. */
        ENDURED
    }

    public Remedy with(Crowding other) {
        return new Remedy(delays, mildScaling, threshold, rook, other);
    }

    Remedy delaying() {
        return new Remedy(true, mildScaling, threshold, rook, crowding);
    }

    public Remedy scaled(Supplier<Scaling> scaling) {
        return new Remedy(delays, scaling, threshold, rook, crowding);
    }

    Remedy stricter(double least, boolean bothTriangles) {
        return new Remedy(delays, mildScaling, least, bothTriangles, Crowding.ENDURED);
    }

    @Override
    public String toString() {
        return (delays ? ", delaying pivots" : "")
                + (mildScaling != null ? ", mildly scaled" : "")
                + (threshold > 0 ? ", at the threshold " + threshold : "")
                + (crowding == Crowding.RELAXED ? ", at a relaxed threshold" : "")
                + (rook ? ", with rook pivoting" : "");
    }

    /** Whether this departs from the options in more than what it does about crowding. */
    public boolean isRepair() {
        return delays || mildScaling != null || threshold > 0;
    }
}
