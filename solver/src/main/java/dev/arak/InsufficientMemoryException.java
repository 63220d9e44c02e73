package dev.arak;

/** The work does not fit what is free of the Java heap, or the {@linkplain Options.Builder#memoryLimit memory limit}. */
public final class InsufficientMemoryException extends SolverException {
    private static final long serialVersionUID = 1;

    private final long requiredBytes;

    /** Makes one, as the solver does. */
    public InsufficientMemoryException(String message, long requiredBytes) {
        super(message);
        this.requiredBytes = requiredBytes;
    }

    /** Returns the size of heap to try, or the least memory limit that could do. */
    public long requiredBytes() {
        return requiredBytes;
    }
}
