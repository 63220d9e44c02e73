package dev.arak;

/** Cholesky was asked for, and the matrix is not positive definite. {@link Method#LDLT} can factorize it. */
public final class NotPositiveDefiniteException extends SolverException {
    private static final long serialVersionUID = 1;

    private final int unknown;

    /** Makes one, as the solver does. */
    public NotPositiveDefiniteException(String message, int unknown) {
        super(message);
        this.unknown = unknown;
    }

    /** Returns the unknown at which the factorization broke down. */
    public int unknown() {
        return unknown;
    }
}
