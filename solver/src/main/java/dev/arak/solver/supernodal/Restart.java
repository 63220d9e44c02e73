package dev.arak.solver.supernodal;

/**
 * A rank has to begin its factor again in another way. It has used up messages by then, so the others must too.
 */
public final class Restart extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Whether it is to do without its devices; otherwise it will page. */
    public final boolean onCores;

    public Restart(boolean onCores) {
        super("a rank has to begin its factor again", null, false, false);
        this.onCores = onCores;
    }
}
