package dev.arak.solver.driver;

import dev.arak.Method;
import dev.arak.Options;
import dev.arak.Precision;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says what to try after a factor has failed. No strategy comes up twice, so every search ends. */
final class Recovery {
    private static final double TIGHTENING = 1e-3;

    /** Below this tolerance, single precision would be the larger error. */
    private static final double FINEST_IN_SINGLE = 1e-6;

    /** The stricter thresholds. The second delays many more pivots. */
    private static final double STRICT = 0.1;

    private static final double STRICTEST = 0.5;

    private Recovery() {}

    /** Nothing if no strategy is left that could do better. */
    static Optional<Strategy> next(Strategy failed, Diagnosis diagnosis, Options options) {
        return Optional.ofNullable(
                switch (diagnosis) {
                    case SOUND, SINGULAR -> null;
                    case INDEFINITE ->
                        options.method() != Method.CHOLESKY
                                ? Strategy.usual(
                                        Method.LDLT, failed.precision(), failed.lowRank(), failed.discarded(), options)
                                : failed.isApproximate() ? tighter(failed, true, options) : null;
                    case OVERGROWN -> failed.limitsFill() ? failed.with(failed.mild(), Strategy.Fill.RELAXED) : null;
                    case TOO_FEW_DIGITS -> tighter(failed, false, options);
                    case TOO_ROUGH -> tighter(failed, true, options);
                    case MISSCALED, UNSTABLE -> options.regularizes() ? null : repaired(failed, diagnosis);
                });
    }

    /** The third factor is exact, which bounds the time that is lost. */
    private static Strategy tighter(Strategy failed, boolean compressed, Options options) {
        double tolerance = failed.discarded() == 0 && compressed ? failed.lowRank() * TIGHTENING : 0;
        Precision precision = failed.precision() == Precision.MIXED && tolerance < FINEST_IN_SINGLE
                ? Precision.DOUBLE
                : failed.precision();
        return Strategy.usual(failed.method(), precision, tolerance, failed.discarded() + 1, options);
    }

    /** From the cheapest repair to the dearest. */
    private static @Nullable Strategy repaired(Strategy failed, Diagnosis diagnosis) {
        if (failed.fill() == Strategy.Fill.RELAXED) {
            return failed.with(failed.mild(), Strategy.Fill.ENDURED);
        }
        if (diagnosis == Diagnosis.MISSCALED && !failed.mild()) {
            return failed.with(true, failed.fill());
        }
        if (failed.perturbs()) {
            return failed.delaying(failed.threshold(), false, failed.fill());
        }
        if (failed.threshold() < STRICT) {
            return failed.delaying(STRICT, false, Strategy.Fill.ENDURED);
        }
        if (failed.method() == Method.LU && !failed.rook()) {
            return failed.delaying(STRICT, true, Strategy.Fill.ENDURED);
        }
        return failed.threshold() < STRICTEST ? failed.delaying(STRICTEST, failed.rook(), Strategy.Fill.ENDURED) : null;
    }
}
