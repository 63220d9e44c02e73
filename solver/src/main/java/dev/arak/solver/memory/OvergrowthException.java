package dev.arak.solver.memory;

/** Unwinds a factorization whose pivoting has outgrown its room. It never leaves an engine. */
public final class OvergrowthException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private OvergrowthException() {
        super("pivoting fills the factor", null, false, false);
    }

    public static void unlessWithin(long grown, long room) {
        if (grown > room) {
            throw new OvergrowthException();
        }
    }
}
