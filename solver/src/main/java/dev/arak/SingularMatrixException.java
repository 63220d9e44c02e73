package dev.arak;

/** The matrix is singular, exactly or to working precision. */
public final class SingularMatrixException extends SolverException {
    private static final long serialVersionUID = 1;

    private final int unknown;

    /** Makes one, as the solver does. */
    public SingularMatrixException(String message, int unknown) {
        super(message);
        this.unknown = unknown;
    }

    /** Returns an unknown that the equations do not determine: its column depends on the others. */
    public int unknown() {
        return unknown;
    }
}
