package dev.arak.solver.driver;

import dev.arak.Method;
import dev.arak.Options;
import dev.arak.Precision;
import dev.arak.Repair;
import dev.arak.kernels.NumberType;
import dev.arak.kernels.Pivoting;
import dev.arak.solver.engine.Settings;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/**
 * How to make one factor.
 *
 * @param lowRank the tolerance of its compression, or zero
 * @param discarded how many rougher factors have failed before it
 * @param mild whether the matrix is only equilibrated, in place of its usual scaling
 * @param perturbs whether tiny pivots are replaced, and not delayed
 * @param rook whether LU holds both triangles to the threshold
 */
public record Strategy(
        Method method,
        Precision precision,
        double lowRank,
        int discarded,
        boolean mild,
        boolean perturbs,
        double threshold,
        boolean rook,
        Fill fill) {
    /** Only a pivot that has lost half its digits is still delayed under this threshold. */
    private static final double RELAXED_THRESHOLD = 1e-8;

    /** What is done about pivoting that makes a factor many times its planned size. Stored files have these names. */
    public enum Fill {
        /** The attempt is given up if it happens. */
        WATCHED,
        /** The threshold is all but dropped, and the factor is tested instead. */
        RELAXED,
        /** The factor grows as it must. */
        ENDURED
    }

    /** What the options ask for. */
    public static Strategy usual(Method method, Options options) {
        return usual(method, options.precision(), options.lowRank(), 0, options);
    }

    static Strategy usual(Method method, Precision precision, double lowRank, int discarded, Options options) {
        return new Strategy(
                method,
                precision,
                lowRank,
                discarded,
                false,
                options.staticPivoting(),
                options.pivotThreshold(),
                false,
                Fill.WATCHED);
    }

    Strategy with(boolean otherMild, Fill otherFill) {
        return new Strategy(method, precision, lowRank, discarded, otherMild, perturbs, threshold, rook, otherFill);
    }

    /** With delayed pivots under this rule. */
    Strategy delaying(double otherThreshold, boolean otherRook, Fill otherFill) {
        return new Strategy(method, precision, lowRank, discarded, mild, false, otherThreshold, otherRook, otherFill);
    }

    /** What of this strategy is worth trying first on other values. */
    Strategy habit(Options options) {
        Strategy usual = usual(method, options);
        return usual.with(mild, usual.limitsFill() ? fill : Fill.WATCHED);
    }

    boolean isHabit(Options options) {
        Strategy habit = habit(options);
        return precision == habit.precision
                && lowRank == habit.lowRank
                && discarded == 0
                && perturbs == habit.perturbs
                && threshold == habit.threshold
                && !rook
                && fill == habit.fill;
    }

    /** A threshold that the caller chose is kept at any cost. */
    boolean limitsFill() {
        return fill == Fill.WATCHED && lowRank == 0 && threshold == Settings.DEFAULT_THRESHOLD;
    }

    boolean isApproximate() {
        return precision == Precision.MIXED || lowRank > 0;
    }

    /** With 2×2 pivots, only a threshold up to ½ can always be met, and less where |re| + |im| stands in for the modulus. */
    Pivoting pivoting(NumberType type) {
        double least = fill == Fill.RELAXED ? RELAXED_THRESHOLD : threshold;
        return new Pivoting(
                method == Method.LU ? least : Math.min(type.complex() ? 0.2 : 0.5, least),
                perturbs ? Math.sqrt(type.epsilon()) : 0,
                rook,
                Integer.MAX_VALUE,
                null);
    }

    /** How this departs from the options. */
    public Set<Repair> repairs(Options options) {
        Set<Repair> repairs = EnumSet.allOf(Repair.class);
        repairs.removeIf(repair -> !switch (repair) {
            case DELAYED_PIVOTS -> options.staticPivoting() && !perturbs;
            case MILDER_SCALING -> mild;
            case STRICTER_THRESHOLD -> threshold > options.pivotThreshold();
            case ROOK_PIVOTING -> rook;
            case RELAXED_THRESHOLD -> fill == Fill.RELAXED;
        });
        return repairs;
    }

    @Override
    public String toString() {
        return method + " in " + precision.name().toLowerCase(Locale.ROOT) + " precision"
                + (lowRank > 0 ? " at the low-rank tolerance " + lowRank : "")
                + (mild ? ", mildly scaled" : "")
                + (method == Method.CHOLESKY
                        ? ""
                        : fill == Fill.RELAXED ? ", at a relaxed threshold" : ", at the threshold " + threshold)
                + (perturbs ? ", with static pivoting" : rook ? ", with rook pivoting" : "");
    }
}
