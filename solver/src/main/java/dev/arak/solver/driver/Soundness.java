package dev.arak.solver.driver;

import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.kernels.PivotCounts;
import dev.arak.solver.engine.Failure;
import dev.arak.solver.engine.Fallback;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Remedy;
import dev.arak.solver.machine.Lazy;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.refine.InverseNorm;
import dev.arak.solver.refine.Iterate;
import dev.arak.solver.refine.LinearSystem;
import dev.arak.solver.refine.Probe;
import dev.arak.solver.refine.Refinement;
import dev.arak.solver.scaling.MildScaling;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.vectors.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;

/** What one factor can be trusted with: how stable it is, and how near its matrix is to a singular one. Thread-safe. */
final class Soundness {
    /** A matrix is singular to working precision if its condition number times epsilon leaves no digit to trust. */
    private static final double NO_DIGIT_LEFT = 0.1;

    /** An approximate factor's pivots are off by more than this, so it tells nothing that they are larger. */
    private static final double LARGEST_SUSPICIOUS_PIVOT = 0.02;

    /** Only an exact factor can tell a condition number above this from a singular matrix's. */
    private static final double SURELY_SOUND = 1e11;

    private static final double PROBE_TOLERANCE = 1e-14;

    /** All but one in a million random vectors miss a singular matrix's range by more than this over √n. */
    private static final double LEAST_INCONSISTENCY = 1e-6;

    /** A factor is always somewhat less stable in another scaling than in its own. */
    private static final double OTHER_SCALING_SLACK = 100;

    private final NumericFactor factor;
    private final Problem problem;
    private final PivotCounts counts;
    private final Loops loops;
    private final LinearSystem system;
    private final LinearSystem transposed;
    private final Lazy<Probe> probe;
    private final Lazy<Optional<Scaling>> milder = new Lazy<>(this::findMilder);
    private final Lazy<Boolean> stableWhenMilder =
            new Lazy<>(() -> milder.get().map(this::isStableIn).orElse(true));
    private final Lazy<Fallback.Fault> fault = new Lazy<>(this::diagnose);
    private volatile double condition = Double.NaN;

    Soundness(NumericFactor factor, PivotCounts counts, LinearSystem system, LinearSystem transposed, Loops loops) {
        this.factor = factor;
        this.counts = counts;
        this.system = system;
        this.transposed = transposed;
        this.loops = loops;
        problem = factor.problem();
        probe = new Lazy<>(() -> Probe.of(system));
    }

    /** The backward error up to which an unrefined solve counts as stable. */
    private static double stableError(NumberType type) {
        return type.single() ? 1e-3 : 1e-11;
    }

    /** Whether pivots of this size could explain an unstable factor. The scaled matrix's entries are near 1. */
    static boolean isGrowth(double largestPivot, NumberType type) {
        return largestPivot * type.epsilon() > stableError(type) / 4;
    }

    /** Whether nothing has been found out yet that other values would make untrue. */
    boolean isUntouched() {
        return !probe.isKnown()
                && !milder.isKnown()
                && !stableWhenMilder.isKnown()
                && !fault.isKnown()
                && Double.isNaN(condition);
    }

    boolean hasGrown() {
        return isGrowth(counts.largest(), problem.type());
    }

    /** Whether a milder scaling than this factor's could exist. Cholesky's is about the best there is. */
    boolean isScaledWidely() {
        return problem.form().pivots()
                && problem.remedy().mildScaling() == null
                && factor.scaling().isWide();
    }

    /** Rounding turns a zero pivot into a tiny one. Only such a pivot is worth the solves of an estimate. */
    boolean hasSuspiciousPivot() {
        double lowRank = problem.approximation().lowRank();
        double error = Math.max(problem.type().epsilon(), lowRank > 0 && factor.isCompressed() ? lowRank : 0);
        return counts.smallest() <= Math.min(LARGEST_SUSPICIOUS_PIVOT, 2 * Math.sqrt(error));
    }

    double forwardError() {
        return probe.get().forwardError();
    }

    /** What a test solve finds wrong with an exact factor. Cholesky of a positive definite matrix needs no test. */
    Fallback.Fault fault() {
        return problem.form() == Form.POTRF ? Fallback.Fault.NONE : fault.get();
    }

    /** A relaxed threshold is meant to cost digits. If half are left, one step of refinement regains the others. */
    private Fallback.Fault diagnose() {
        boolean excused = problem.remedy().crowding() == Remedy.Crowding.RELAXED
                && forwardError() <= Math.sqrt(problem.type().epsilon());
        boolean unstable =
                counts.perturbed() > 0 || (probe.get().backwardError() > stableError(problem.type()) && !excused);
        boolean misscaled = counts.perturbed() == 0
                && isScaledWidely()
                && !(forwardError() <= 100 * stableError(problem.type()) && isStableIn(Scaling.none(problem.matrix())))
                && !stableWhenMilder.get();
        return new Fallback.Fault(unstable, misscaled ? milder.get().orElseThrow() : null);
    }

    private Optional<Scaling> findMilder() {
        return isScaledWidely()
                ? Optional.of(MildScaling.of(problem.matrix())).filter(factor.scaling()::differsFrom)
                : Optional.empty();
    }

    private boolean isStableIn(Scaling scaling) {
        return seenIn(scaling).stream()
                .allMatch(seen -> Probe.of(seen).backwardError() <= OTHER_SCALING_SLACK * stableError(problem.type()));
    }

    /** The system, and then its transpose if that is another. */
    private List<LinearSystem> seenIn(Scaling scaling) {
        return (problem.isGeneral() ? Stream.of(false, true) : Stream.of(false))
                .map(transpose -> new LinearSystem(problem.matrix(), factor, scaling, transpose, loops))
                .toList();
    }

    /** Another attempt has shown the matrix to be singular. */
    void markSingular() {
        condition = Double.POSITIVE_INFINITY;
    }

    /**
     * The condition number of the scaled matrix.
     *
     * @param faithful whether the factor is that of the matrix, but for rounding
     * @throws Failure if the factor is too rough to tell
     */
    double condition(boolean faithful) {
        if (Double.isNaN(condition)) {
            double estimate = InverseNorm.condition(system, transposed, problem.isHermitian());
            condition = !faithful
                    ? confirmed(estimate)
                    : estimate * problem.type().epsilon() > stableError(problem.type()) * 1e3
                            ? Math.min(estimate, conditionWhenMilder())
                            : estimate;
        }
        return condition;
    }

    /** A scaling must not make a sound matrix look singular. But only a factor that is stable in another can speak for that. */
    private double conditionWhenMilder() {
        return milder.get()
                .filter(unused -> stableWhenMilder.get())
                .map(this::seenIn)
                .map(seen -> InverseNorm.condition(seen.get(0), seen.get(seen.size() - 1), problem.isHermitian()))
                .orElse(Double.POSITIVE_INFINITY);
    }

    /**
     * The approximate factor of a singular matrix looks sound, and even solves for consistent right-hand sides. But it
     * cannot solve for a random one, except by a solution so large that it gives the matrix away.
     */
    private double confirmed(double estimate) {
        double[] rowScales = factor.scaling().rows();
        double[] b = new Random(0).doubles(rowScales.length, -1, 1).toArray();
        Arrays.setAll(b, i -> b[i] / rowScales[i]);
        Vector probe = new Vector(b, new double[problem.type().complex() ? b.length : 0], loops);
        Iterate found = new Refinement(system, problem.form() == Form.POTRF, true, PROBE_TOLERANCE)
                .solve(List.of(probe))
                .get(0);
        double confirmed = Math.max(estimate, found.growth);
        if (!(found.relativeResidual * Math.sqrt(b.length) < LEAST_INCONSISTENCY && confirmed < SURELY_SOUND)) {
            throw Failure.stalled(found.error(), PROBE_TOLERANCE);
        }
        return confirmed;
    }

    boolean isHopeless(double conditionNumber) {
        double epsilon =
                problem.approximation().mixed() ? Math.ulp(1.0) : problem.type().epsilon();
        return conditionNumber * epsilon >= NO_DIGIT_LEFT;
    }
}
