package dev.arak;

/** The factor does not fit the Java heap. */
public final class InsufficientMemoryException extends SolverException {
    private static final long serialVersionUID = 1;

    private final long requiredBytes;

    InsufficientMemoryException(String message, long requiredBytes) {
        super(message);
        this.requiredBytes = requiredBytes;
    }

    /** Returns the size of heap to try. */
    public long requiredBytes() {
        return requiredBytes;
    }
}
