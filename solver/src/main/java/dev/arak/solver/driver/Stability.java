package dev.arak.solver.driver;

import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.kernels.PivotCounts;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.machine.Lazy;
import dev.arak.solver.refine.LinearSystem;
import dev.arak.solver.refine.Probe;
import dev.arak.solver.scaling.MildScaling;
import dev.arak.solver.scaling.Scaling;
import java.util.Optional;

/** Whether a factor is that of its matrix but for rounding, as far as its pivots and a test solve can tell. Thread-safe. */
final class Stability {
    /** An approximate factor's pivots are off by more than this, so it tells nothing that they are larger. */
    private static final double LARGEST_SUSPICIOUS_PIVOT = 0.02;

    /** A factor is always somewhat less stable in another scaling than in its own. */
    private static final double OTHER_SCALING_SLACK = 100;

    private final NumericFactor factor;
    private final Problem problem;
    private final Strategy strategy;
    private final PivotCounts counts;
    private final LinearSystem system;
    private final boolean scaledWidely;
    private final Lazy<Probe> probe;
    private final Lazy<Optional<Scaling>> milder = new Lazy<>(this::findMilder);
    private final Lazy<Boolean> stableWhenMilder =
            new Lazy<>(() -> milder.get().map(this::isStableIn).orElse(true));
    private final Lazy<Boolean> misscaled = new Lazy<>(this::findMisscaled);

    Stability(NumericFactor factor, Strategy strategy, PivotCounts counts, LinearSystem system) {
        this(
                factor,
                strategy,
                counts,
                system,
                factor.problem().form().pivots()
                        && !strategy.mild()
                        && factor.scaling().isWide());
    }

    private Stability(
            NumericFactor factor, Strategy strategy, PivotCounts counts, LinearSystem system, boolean scaledWidely) {
        this.scaledWidely = scaledWidely;
        this.factor = factor;
        this.strategy = strategy;
        this.counts = counts;
        this.system = system;
        problem = factor.problem();
        probe = new Lazy<>(() -> Probe.of(system));
    }

    /** The backward error up to which an unrefined solve counts as stable. */
    static double stableError(NumberType type) {
        return type.single() ? 1e-3 : 1e-11;
    }

    /** Whether pivots of this size could explain an unstable factor. The scaled matrix's entries are near 1. */
    static boolean isGrowth(double largestPivot, NumberType type) {
        return largestPivot * type.epsilon() > stableError(type) / 4;
    }

    /** Whether nothing has been found out yet that other values would make untrue. */
    boolean isUntouched() {
        return !probe.isKnown() && !milder.isKnown() && !stableWhenMilder.isKnown() && !misscaled.isKnown();
    }

    /** For other values in the same factor. */
    Stability renewed() {
        return new Stability(factor, strategy, counts, system, scaledWidely);
    }

    boolean hasGrown() {
        return isGrowth(counts.largest(), problem.type());
    }

    /** Whether a milder scaling than this factor's could exist. Cholesky's is about the best there is. */
    boolean isScaledWidely() {
        return scaledWidely;
    }

    /** Rounding often turns a zero pivot into a tiny one, which is then worth the solves of an estimate at once. */
    boolean hasSuspiciousPivot() {
        double error = Math.max(
                problem.type().epsilon(), problem.lowRank() > 0 && factor.isCompressed() ? problem.lowRank() : 0);
        return counts.smallest() <= Math.min(LARGEST_SUSPICIOUS_PIVOT, 2 * Math.sqrt(error));
    }

    double forwardError() {
        return probe.get().forwardError();
    }

    double backwardError() {
        return probe.get().backwardError();
    }

    /**
     * Cholesky of a positive definite matrix needs no test. A relaxed threshold is meant to cost digits, and if half are
     * left, one step of refinement regains the others.
     */
    boolean isStable() {
        return problem.form() == Form.POTRF
                || (counts.perturbed() == 0
                        && (backwardError() <= stableError(problem.type())
                                || (strategy.fill() == Strategy.Fill.RELAXED
                                        && forwardError()
                                                <= Math.sqrt(problem.type().epsilon()))));
    }

    /** Whether the factor is stable only for the scaled matrix, and the {@link #milder} scaling would do better. */
    boolean isMisscaled() {
        return misscaled.get();
    }

    private boolean findMisscaled() {
        return counts.perturbed() == 0
                && isScaledWidely()
                && !(forwardError() <= OTHER_SCALING_SLACK * stableError(problem.type())
                        && isStableIn(Scaling.none(problem.matrix())))
                && !isStableWhenMilder();
    }

    /** The mild scaling, if a factor could tell it from this one's. */
    Optional<Scaling> milder() {
        return milder.get();
    }

    boolean isStableWhenMilder() {
        return stableWhenMilder.get();
    }

    private Optional<Scaling> findMilder() {
        return isScaledWidely()
                ? Optional.of(MildScaling.of(problem.matrix(), system.loops)).filter(factor.scaling()::differsFrom)
                : Optional.empty();
    }

    private boolean isStableIn(Scaling scaling) {
        LinearSystem seen = system.in(scaling);
        double most = OTHER_SCALING_SLACK * stableError(problem.type());
        return Probe.of(seen).backwardError() <= most
                && (!problem.isGeneral() || Probe.of(seen.transpose()).backwardError() <= most);
    }
}
