package dev.arak;

/** Refinement could not bring a solution's backward error down to the tolerance. */
public final class InaccurateSolutionException extends SolverException {
    private static final long serialVersionUID = 1;

    private final double backwardError;

    /** Makes one, as the solver does. */
    public InaccurateSolutionException(String message, double backwardError) {
        super(message);
        this.backwardError = backwardError;
    }

    /** Returns the backward error that was reached; infinite if the solution overflows. */
    public double backwardError() {
        return backwardError;
    }
}
