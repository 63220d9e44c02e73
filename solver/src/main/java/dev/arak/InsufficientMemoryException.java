package dev.arak;

/** The factor does not fit the Java heap. */
public final class InsufficientMemoryException extends SolverException {
    private static final long serialVersionUID = 1;

    private final long requiredBytes;

    InsufficientMemoryException(String cause, long requiredBytes) {
        super(cause + "; start Java with at least -Xmx" + ((requiredBytes >> 20) + 1) + "m");
        this.requiredBytes = requiredBytes;
    }

    /** Returns the size of heap to try. */
    public long requiredBytes() {
        return requiredBytes;
    }
}
