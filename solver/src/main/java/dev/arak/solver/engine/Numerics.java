package dev.arak.solver.engine;

import dev.arak.kernels.VectorSupport;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The choices that decide a solver's numbers. All but the last two are stored with an analysis or a factor. Each enum has the constants
 * of the public one with its name.
 *
 * @param givenTolerance zero for the precision's default
 * @param ignoreZeros whether the plan leaves out the entries that are zero in the analyzed values
 * @param widestPanel for tests: narrow panels take small matrices down the paths of large ones
 */
@SuppressWarnings("ArrayRecordComponent")
public record Numerics(
        Method method,
        Ordering ordering,
        int @Nullable [] permutation,
        Precision precision,
        double lowRank,
        Matching matching,
        double pivotThreshold,
        boolean staticPivoting,
        double givenTolerance,
        boolean allowIllConditioned,
        boolean shortLived,
        Engine engine,
        boolean ignoreZeros,
        boolean scaling,
        @Nullable Regularization regularization,
        int expectedFactorizations,
        int widestPanel) {
    public static final double DEFAULT_THRESHOLD = 0.01;

    /** An analysis is made to be used again. */
    public static final int DEFAULT_FACTORIZATIONS = 20;

    /** With fewer operations, a process that factorizes once is done before its vector code is compiled. */
    private static final double OPERATIONS_WORTH_COMPILING = 3e8;

    public enum Method {
        AUTO,
        CHOLESKY,
        LDLT,
        LU
    }

    public enum Ordering {
        AUTO,
        NESTED_DISSECTION,
        MINIMUM_DEGREE,
        NATURAL
    }

    public enum Precision {
        DOUBLE,
        SINGLE,
        MIXED
    }

    public enum Matching {
        AUTO,
        ON,
        OFF
    }

    public enum Engine {
        AUTO,
        SUPERNODAL,
        COLUMN
    }

    /** The sign of each unknown's pivot, what the pivot must exceed, and what replaces it if it does not. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Regularization(int[] signs, double threshold, double replacement) {
        boolean isSameAs(@Nullable Regularization other) {
            return other != null
                    && Arrays.equals(signs, other.signs)
                    && threshold == other.threshold
                    && replacement == other.replacement;
        }
    }

    /** The defaults, but for a given order. */
    public static Numerics inOrder(int[] permutation) {
        return new Numerics(
                Method.AUTO,
                Ordering.NATURAL,
                permutation,
                Precision.DOUBLE,
                0,
                Matching.AUTO,
                DEFAULT_THRESHOLD,
                false,
                0,
                false,
                false,
                Engine.SUPERNODAL,
                false,
                true,
                null,
                DEFAULT_FACTORIZATIONS,
                Integer.MAX_VALUE);
    }

    public Numerics with(Method other) {
        return with(other, pivotThreshold, engine);
    }

    public Numerics with(Engine other) {
        return with(method, pivotThreshold, other);
    }

    public Numerics withThreshold(double other) {
        return with(method, other, engine);
    }

    private Numerics with(Method otherMethod, double otherThreshold, Engine otherEngine) {
        return new Numerics(
                otherMethod,
                ordering,
                permutation,
                precision,
                lowRank,
                matching,
                otherThreshold,
                staticPivoting,
                givenTolerance,
                allowIllConditioned,
                shortLived,
                otherEngine,
                ignoreZeros,
                scaling,
                regularization,
                expectedFactorizations,
                widestPanel);
    }

    /** For a factor that is that of its matrix but for rounding in double precision, and may be nearly singular. The order is kept only if asked. */
    public Numerics exact(int @Nullable [] order, double threshold) {
        return new Numerics(
                Method.AUTO,
                order != null ? Ordering.NATURAL : permutation != null ? Ordering.AUTO : ordering,
                order,
                Precision.DOUBLE,
                0,
                Matching.AUTO,
                threshold,
                false,
                0,
                true,
                shortLived,
                engine,
                false,
                true,
                null,
                expectedFactorizations,
                widestPanel);
    }

    /** The backward error that a solution must reach. */
    public double tolerance() {
        return givenTolerance > 0 ? givenTolerance : precision == Precision.SINGLE ? 5e-6 : 1e-14;
    }

    /** Whether the first factor is in single precision. */
    public boolean isSingle() {
        return precision != Precision.DOUBLE;
    }

    /** Whether a factor that takes so many operations is made, and solved with, on the Vector API. */
    public boolean vectorizes(double operations) {
        return (!shortLived || operations >= OPERATIONS_WORTH_COMPILING) && VectorSupport.available();
    }

    /**
     * The choices of something stored, with the demands that these make of a solution.
     *
     * @throws IllegalArgumentException if these ask for another factor than the stored one
     */
    public Numerics adopting(Numerics stored) {
        requireSame("method", method, Method.AUTO, stored.method);
        requireSame("ordering", ordering, Ordering.AUTO, stored.ordering);
        requireSame("precision", precision, Precision.DOUBLE, stored.precision);
        requireSame("low-rank tolerance", lowRank, 0.0, stored.lowRank);
        requireSame("matching", matching, Matching.AUTO, stored.matching);
        requireSame("pivot threshold", pivotThreshold, DEFAULT_THRESHOLD, stored.pivotThreshold);
        requireSame("static pivoting", staticPivoting, false, stored.staticPivoting);
        requireSame("engine", engine, Engine.AUTO, stored.engine);
        requireSame("scaling", scaling, true, stored.scaling);
        if (regularization != null && !regularization.isSameAs(stored.regularization)) {
            throw new IllegalArgumentException("what is stored was not made with this regularization");
        }
        if (permutation != null && !Arrays.equals(permutation, stored.permutation)) {
            throw new IllegalArgumentException("what is stored was not made with this permutation");
        }
        return new Numerics(
                stored.method,
                stored.ordering,
                stored.permutation,
                stored.precision,
                stored.lowRank,
                stored.matching,
                stored.pivotThreshold,
                stored.staticPivoting,
                givenTolerance > 0 ? givenTolerance : stored.givenTolerance,
                allowIllConditioned || stored.allowIllConditioned,
                stored.shortLived,
                stored.engine,
                stored.ignoreZeros,
                stored.scaling,
                stored.regularization,
                expectedFactorizations,
                widestPanel);
    }

    private static <T> void requireSame(String option, T given, T unset, T stored) {
        if (!given.equals(unset) && !given.equals(stored)) {
            throw new IllegalArgumentException("what is stored was made with the " + option + " " + stored
                    + ", which cannot be changed to " + given);
        }
    }
}
