package dev.arak.mpi.messages;

/** Ends a rank's part in a round in which another rank has failed. A caller gets that failure in its place. */
final class Aborted extends IllegalStateException {
    private static final long serialVersionUID = 1;

    Aborted() {
        super("another rank has failed, or has not made the same call");
    }
}
