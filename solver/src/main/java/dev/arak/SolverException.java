package dev.arak;

import dev.arak.solver.engine.Failure;
import dev.arak.solver.memory.Heap;
import java.util.function.Supplier;

/** A valid request that the solver could not meet. The subclass tells why. */
public abstract class SolverException extends RuntimeException {
    private static final long serialVersionUID = 1;

    SolverException(String message) {
        super(message);
    }

    /** Does work inside the solver, and turns its failure into the exception that callers know. */
    static <T> T translating(Supplier<T> work) {
        try {
            return work.get();
        } catch (Failure failure) {
            throw of(failure);
        } catch (OutOfMemoryError error) {
            throw of(Heap.exhausted(error));
        }
    }

    static SolverException of(Failure failure) {
        String message = String.valueOf(failure.getMessage());
        Number figure = failure.figure();
        SolverException known = switch (failure.kind()) {
            case SINGULAR -> new SingularMatrixException(message, figure.intValue());
            case NOT_POSITIVE_DEFINITE -> new NotPositiveDefiniteException(message, figure.intValue());
            case INACCURATE -> new InaccurateSolutionException(message, figure.doubleValue());
            case MEMORY -> new InsufficientMemoryException(message, figure.longValue());
            case DEVICE -> new DeviceException(message);
        };
        known.setStackTrace(failure.getStackTrace());
        return known;
    }
}
