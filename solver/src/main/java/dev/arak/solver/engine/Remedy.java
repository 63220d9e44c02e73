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
 */
public record Remedy(boolean delays, @Nullable Supplier<Scaling> mildScaling, double threshold, boolean rook) {
    public static final Remedy NONE = new Remedy(false, null, 0, false);

    Remedy delaying() {
        return new Remedy(true, mildScaling, threshold, rook);
    }

    public Remedy scaled(Supplier<Scaling> scaling) {
        return new Remedy(delays, scaling, threshold, rook);
    }

    Remedy stricter(double least, boolean bothTriangles) {
        return new Remedy(delays, mildScaling, least, bothTriangles);
    }

    @Override
    public String toString() {
        return (delays ? ", delaying pivots" : "")
                + (mildScaling != null ? ", mildly scaled" : "")
                + (threshold > 0 ? ", at the threshold " + threshold : "")
                + (rook ? ", with rook pivoting" : "");
    }
}
