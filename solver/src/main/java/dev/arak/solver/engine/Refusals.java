package dev.arak.solver.engine;

import dev.arak.InaccurateSolutionException;
import dev.arak.Options;
import dev.arak.SingularMatrixException;
import java.util.Locale;
import java.util.Optional;

/** The exceptions that several parts of the solver throw. */
public final class Refusals {
    private Refusals() {}

    /** The option, if any, under which a factor in any precision is that of another matrix. */
    public static Optional<String> perturbation(Options options) {
        if (options.lowRank() > 0) {
            return Optional.of("low rank");
        }
        if (options.staticPivoting()) {
            return Optional.of("static pivoting");
        }
        return options.regularizes() ? Optional.of("regularization") : Optional.empty();
    }

    public static SingularMatrixException noPivot(int unknown) {
        return new SingularMatrixException("the matrix is singular: unknown " + unknown + " has no pivot", unknown);
    }

    public static InaccurateSolutionException stalled(double backwardError, double tolerance) {
        return Double.isFinite(backwardError)
                ? new InaccurateSolutionException(
                        String.format(
                                Locale.ROOT,
                                "refinement stalled at a backward error of %.1e, above the tolerance of %.1e",
                                backwardError,
                                tolerance),
                        backwardError)
                : overflow("the solution");
    }

    public static IllegalArgumentException sideNotFinite() {
        return new IllegalArgumentException("every value of the right-hand side must be finite");
    }

    public static InaccurateSolutionException overflow(String what) {
        return new InaccurateSolutionException(what + " overflows", Double.POSITIVE_INFINITY);
    }
}
