package dev.arak.solver.post;

/** Ends a rank's part in a round in which another rank has failed. It never reaches a caller: that failure does. */
final class Aborted extends RuntimeException {
    private static final long serialVersionUID = 1;

    Aborted() {
        super("another rank has failed, or has not made the same call", null, false, false);
    }
}
