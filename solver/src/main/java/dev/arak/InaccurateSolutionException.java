package dev.arak;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Refinement could not bring a solution's backward error down to the tolerance. */
public final class InaccurateSolutionException extends SolverException {
    private static final long serialVersionUID = 1;

    private final double backwardError;
    private final transient @Nullable Solution solution;

    /** Makes one, as the solver does. */
    public InaccurateSolutionException(String message, double backwardError) {
        this(message, backwardError, null);
    }

    /** Makes one that carries the best solution found. */
    public InaccurateSolutionException(String message, double backwardError, @Nullable Solution solution) {
        super(message);
        this.backwardError = backwardError;
        this.solution = solution;
    }

    /**
     * Returns the best x that a solve found, with its errors. It is empty if x overflows, if the call was not a solve with a
     * square matrix, and after serialization.
     */
    public Optional<Solution> solution() {
        return Optional.ofNullable(solution);
    }

    /** Returns the backward error that was reached; infinite if the solution overflows. */
    public double backwardError() {
        return backwardError;
    }
}
