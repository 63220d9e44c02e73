package dev.arak;

import java.util.Locale;

/** Refinement could not bring a solution's backward error down to the tolerance. */
public final class InaccurateSolutionException extends SolverException {
    private static final long serialVersionUID = 1;

    private final double backwardError;

    InaccurateSolutionException(double backwardError, double tolerance) {
        this(
                Double.isFinite(backwardError)
                        ? String.format(
                                Locale.ROOT,
                                "refinement stalled at a backward error of %.1e, above the tolerance of %.1e",
                                backwardError,
                                tolerance)
                        : "the solution overflows",
                backwardError);
    }

    InaccurateSolutionException(String message, double backwardError) {
        super(message);
        this.backwardError = backwardError;
    }

    /** Returns the backward error that was reached; infinite if the solution overflows. */
    public double backwardError() {
        return backwardError;
    }
}
