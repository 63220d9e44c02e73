package dev.arak.solver.engine;

/** How an {@link Attempt} ends: in a factor, or in one of two ways that need not be the matrix's fault. */
public sealed interface Outcome permits NumericFactor, Outcome.Breakdown, Outcome.Overgrown {
    /**
     * An unknown has no pivot.
     *
     * @param unknown in the caller's numbering
     * @param growth the largest pivot until then
     */
    record Breakdown(int unknown, double growth) implements Outcome {}

    /** Pivoting has outgrown the room that it was given. */
    record Overgrown() implements Outcome {}
}
