package dev.arak;

/** A valid request that the solver could not meet. The subclass tells why. */
public abstract class SolverException extends RuntimeException {
    private static final long serialVersionUID = 1;

    SolverException(String message) {
        super(message);
    }
}
