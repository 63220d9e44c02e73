package dev.arak.solver.driver;

import dev.arak.InaccurateSolutionException;
import dev.arak.kernels.Form;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Refusals;
import dev.arak.solver.machine.Lazy;
import dev.arak.solver.refine.BauerScaling;
import dev.arak.solver.refine.InverseNorm;
import dev.arak.solver.refine.Iterate;
import dev.arak.solver.refine.LinearSystem;
import dev.arak.solver.refine.Refinement;
import dev.arak.solver.vectors.Vector;
import java.util.List;

/**
 * How near a factor's matrix is to a singular one. A factor is exact only for a neighbour of its matrix, which is as far from
 * singular as the factor's own error, so a large estimate counts only if refinement converges too. Thread-safe.
 */
final class Conditioning {
    /** A condition number times epsilon leaves no digit to trust from here on. */
    static final double NO_DIGIT_LEFT = 0.1;

    /** Only an exact factor can tell a condition number above this from a singular matrix's. */
    private static final double SURELY_SOUND = 1e11;

    private static final double PROBE_TOLERANCE = 1e-14;

    /** All but one in a million random vectors miss a singular matrix's range by more than this over √n. */
    private static final double LEAST_INCONSISTENCY = 1e-6;

    /** The test solve of a singular matrix loses its solution's part in the null space, which is all but surely larger. */
    private static final double CLEARS_SUSPICION = 1e-8;

    /** No repair makes a backward error much smaller than so many rounding units. */
    private static final double BEST_ERROR = 8;

    private final Problem problem;
    private final Stability stability;
    private final LinearSystem system;
    private final LinearSystem transposed;
    private final Lazy<Boolean> soundComponentwise = new Lazy<>(this::findSoundComponentwise);
    private volatile double condition = Double.NaN;
    private volatile boolean hasDiverged;
    private volatile boolean isKnownSingular;

    Conditioning(Problem problem, Stability stability, LinearSystem system, LinearSystem transposed) {
        this.problem = problem;
        this.stability = stability;
        this.system = system;
        this.transposed = transposed;
    }

    boolean isUntouched() {
        return Double.isNaN(condition) && !hasDiverged;
    }

    /** Another attempt has shown the matrix to be singular. */
    void markSingular() {
        isKnownSingular = true;
        condition = Double.POSITIVE_INFINITY;
    }

    /** Whether one solve shows the matrix not to be singular, so that no estimate is needed. */
    boolean isClearlySound() {
        return !isKnownSingular && stability.forwardError() <= CLEARS_SUSPICION;
    }

    /**
     * The condition number of the scaled matrix.
     *
     * @param faithful whether the factor is that of the matrix, but for rounding
     * @throws InaccurateSolutionException if the factor is too rough to tell
     */
    double estimate(boolean faithful) {
        if (Double.isNaN(condition)) {
            double estimate = InverseNorm.condition(system, transposed, problem.isHermitian());
            condition = faithful ? leastOverScalings(estimate) : confirmed(estimate);
        }
        return condition;
    }

    boolean isHopeless(double conditionNumber) {
        return conditionNumber * problem.epsilon() >= NO_DIGIT_LEFT;
    }

    /** Whether it is only the factor's own error that makes the matrix look singular, so that a better factor could tell. */
    boolean blamesFactor() {
        return hasDiverged
                && isHopeless(condition)
                && problem.form().pivots()
                && stability.backwardError() > BEST_ERROR * problem.epsilon();
    }

    /** A scaling must not make a sound matrix look singular. But only a factor that is stable in another can speak for that. */
    private double leastOverScalings(double estimate) {
        double own = ifConvergent(estimate, system);
        if (own * problem.epsilon() <= 1e3 * Stability.stableError(problem.type())
                || stability.milder().isEmpty()
                || !stability.isStableWhenMilder()) {
            return own;
        }
        LinearSystem mild = system.in(stability.milder().orElseThrow());
        return Math.min(own, ifConvergent(InverseNorm.condition(mild, mild.transpose(), problem.isHermitian()), mild));
    }

    /** An estimate that a stable factor's error could explain stands only if refinement converges. */
    private double ifConvergent(double estimate, LinearSystem seen) {
        if (isHopeless(estimate) || estimate * Stability.stableError(problem.type()) < 1e-3 || seen.contracts()) {
            return estimate;
        }
        hasDiverged = true;
        return 1 / problem.epsilon();
    }

    /**
     * Whether some scaling makes the matrix well conditioned, so that no small change of each entry makes it singular. So it
     * is with a recurrence that grows, whose inverse is huge although nothing cancels.
     */
    boolean isSoundComponentwise() {
        return !isKnownSingular && soundComponentwise.get();
    }

    /** In Bauer's scaling, the condition number in the infinity norm is near the spectral radius of |A⁻¹|·|A|. */
    private boolean findSoundComponentwise() {
        return BauerScaling.of(system)
                .map(system::in)
                .filter(seen -> !isHopeless(InverseNorm.condition(seen.transpose(), seen, problem.isHermitian())))
                .filter(LinearSystem::contracts)
                .isPresent();
    }

    /**
     * The approximate factor of a singular matrix looks sound, and even solves for consistent right-hand sides. But it
     * cannot solve for a random one, except by a solution so large that it gives the matrix away.
     */
    private double confirmed(double estimate) {
        Vector probe = system.randomSide(0);
        Iterate found = new Refinement(system, problem.form() == Form.POTRF, true, PROBE_TOLERANCE)
                .solve(List.of(probe.column))
                .get(0);
        double confirmed = Math.max(estimate, found.growth);
        if (!(found.relativeResidual * Math.sqrt(probe.re.length) < LEAST_INCONSISTENCY && confirmed < SURELY_SOUND)) {
            throw Refusals.stalled(found.error(), PROBE_TOLERANCE);
        }
        return confirmed;
    }
}
