package dev.arak.solver.engine;

import dev.arak.kernels.Form;
import dev.arak.kernels.Pivoting;
import dev.arak.kernels.opencl.OpenClException;
import dev.arak.solver.machine.Log;
import dev.arak.solver.scaling.Scaling;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What is tried next when a factor is not good enough: LDLᵀ after Cholesky, a tighter factor after an approximate one, a
 * remedy after an unstable one, and the cores after a device. There is one for each analysis. Thread-safe.
 */
public final class Fallback {
    private static final double TIGHTENING = 1e-3;

    /** Below this tolerance, single precision would be the larger error. */
    private static final double FINEST_IN_SINGLE = 1e-6;

    /** The stricter thresholds. The second delays many more pivots. */
    private static final double STRICT = 0.1;

    private static final double STRICTEST = 0.5;

    private final Numerics numerics;

    /** Set once Cholesky has failed on a sound matrix. To try it again each time would cost a second factor's memory. */
    private volatile boolean seenIndefinite;

    public Fallback(Numerics numerics) {
        this.numerics = numerics;
    }

    /**
     * Factorizes, and after a breakdown tries the next method or precision.
     *
     * @throws Breakdown if an exact factor with pivoting breaks down, for which see {@link #remedied}
     */
    public NumericFactor factorize(Problem problem, Function<Problem, NumericFactor> attempt) {
        if (seenIndefinite && problem.form() == Form.POTRF) {
            Log.debug("fall-back: LDLT, since Cholesky has broken down on this analysis before");
            return factorize(problem.indefinite(), attempt);
        }
        try {
            return attempt.apply(problem);
        } catch (Breakdown breakdown) {
            int unknown = breakdown.unknown;
            if (!problem.form().pivots() && numerics.method() != Numerics.Method.CHOLESKY) {
                Log.debug("fall-back: LDLT, since Cholesky has no pivot for unknown %d", unknown);
                NumericFactor indefinite = factorize(problem.indefinite(), attempt);
                seenIndefinite = true;
                return indefinite;
            }
            if (!problem.approximation().isExact()) {
                return factorize(tighter(problem, true, "unknown " + unknown + " has no pivot"), attempt);
            }
            throw problem.form().pivots() ? breakdown : Failure.notPositiveDefinite(unknown);
        }
    }

    /**
     * What to factorize when an approximate factor has failed. The third factor is exact, which bounds the time that is lost.
     *
     * @param compressed false if compression cannot be to blame
     */
    public static Problem tighter(Problem failed, boolean compressed, String cause) {
        Approximation rough = failed.approximation();
        double tolerance = rough.attempt() == 0 && compressed ? rough.lowRank() * TIGHTENING : 0;
        Problem next = failed.with(
                new Approximation(rough.mixed() && tolerance >= FINEST_IN_SINGLE, tolerance, rough.attempt() + 1));
        Log.debug("fall-back: %s, since with the last factor %s", next, cause);
        return next;
    }

    /**
     * What is wrong with an attempt at an exact factor.
     *
     * @param unstable its entries have grown, or its pivots were perturbed
     * @param betterScaling is set if its scaling may be to blame
     */
    public record Fault(boolean unstable, @Nullable Scaling betterScaling) {
        public static final Fault NONE = new Fault(false, null);
    }

    /** What to factorize after a fault, from the cheapest remedy to the dearest; nothing if none is left. */
    public Optional<Problem> remedied(Problem failed, Fault fault) {
        Optional<Problem> next = remedy(failed, fault).map(failed::with);
        next.ifPresent(problem -> Log.debug(
                "fall-back: %s, since the last factor was %s",
                problem, fault.betterScaling() != null ? "spoilt by its scaling" : "unstable"));
        return next;
    }

    private Optional<Remedy> remedy(Problem failed, Fault fault) {
        Remedy used = failed.remedy();
        Pivoting pivoting = failed.pivoting(numerics);
        Scaling better = fault.betterScaling();
        if (!failed.form().pivots() || fault.equals(Fault.NONE) || numerics.regularization() != null) {
            return Optional.empty();
        }
        if (better != null && used.mildScaling() == null) {
            return Optional.of(used.scaled(() -> better));
        }
        if (!fault.unstable()) {
            return Optional.empty();
        }
        if (used.crowding() == Remedy.Crowding.RELAXED) {
            return Optional.of(used.with(Remedy.Crowding.ENDURED));
        }
        if (!pivoting.delays()) {
            return Optional.of(used.delaying());
        }
        if (pivoting.threshold() < STRICT) {
            return Optional.of(used.stricter(STRICT, false));
        }
        if (failed.isGeneral() && !used.rook()) {
            return Optional.of(used.stricter(STRICT, true));
        }
        return pivoting.threshold() < STRICTEST ? Optional.of(used.stricter(STRICTEST, used.rook())) : Optional.empty();
    }

    /** The cores take over from a device that has failed, for the rest of one factorization. */
    public static void toCores(String device, OpenClException fault) {
        Log.warn("the OpenCL device " + device + " failed (" + fault.getMessage() + "); the CPU does its work");
    }
}
