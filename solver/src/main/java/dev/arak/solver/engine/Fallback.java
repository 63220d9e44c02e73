package dev.arak.solver.engine;

import dev.arak.kernels.Form;
import dev.arak.kernels.PivotException;
import dev.arak.kernels.opencl.OpenClException;
import dev.arak.solver.machine.Log;
import java.util.function.Function;

/**
 * What is tried next when a factor is not good enough: LDLᵀ after Cholesky, a tighter factor after an approximate one,
 * and the cores after a device. There is one for each analysis. Thread-safe.
 */
public final class Fallback {
    private static final double TIGHTENING = 1e-3;

    /** Below this tolerance, single precision would be the larger error. */
    private static final double FINEST_IN_SINGLE = 1e-6;

    private final boolean insistsOnCholesky;

    /** Set once Cholesky has failed on a sound matrix. To try it again each time would cost a second factor's memory. */
    private volatile boolean seenIndefinite;

    public Fallback(Numerics numerics) {
        insistsOnCholesky = numerics.method() == Numerics.Method.CHOLESKY;
    }

    /** Factorizes, and after each breakdown tries the next thing, until nothing is left. */
    public Numeric factorize(Problem problem, Function<Problem, Numeric> attempt) {
        if (seenIndefinite && problem.form() == Form.POTRF) {
            Log.debug("fall-back: LDLT, since Cholesky has broken down on this analysis before");
            return factorize(problem.indefinite(), attempt);
        }
        try {
            return attempt.apply(problem);
        } catch (PivotException breakdown) {
            int unknown = breakdown.column();
            if (!problem.form().pivots() && !insistsOnCholesky) {
                Log.debug("fall-back: LDLT, since Cholesky has no pivot for unknown %d", unknown);
                Numeric indefinite = factorize(problem.indefinite(), attempt);
                seenIndefinite = true;
                return indefinite;
            }
            if (!problem.approximation().isExact()) {
                return factorize(tighter(problem, true, "unknown " + unknown + " has no pivot"), attempt);
            }
            throw problem.form().pivots()
                    ? Failure.singular("the matrix is singular: unknown " + unknown + " has no pivot", unknown)
                    : Failure.notPositiveDefinite(unknown);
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

    /** The cores take over from a device that has failed, for the rest of one factorization. */
    public static void toCores(String device, OpenClException fault) {
        Log.warn("the OpenCL device " + device + " failed (" + fault.getMessage() + "); the CPU does its work");
    }
}
