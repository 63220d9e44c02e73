package dev.arak.mpi.engine;

import dev.arak.solver.engine.Outcome;

/** Ends a factorization on all ranks when one has no pivot, or has outgrown its room. The root makes an outcome of it again. */
final class NoFactorException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Negative if the factor is overgrown. */
    private final int unknown;

    private final double growth;

    NoFactorException(Outcome outcome) {
        super("a rank has no factor", null, false, false);
        unknown = outcome instanceof Outcome.Breakdown breakdown ? breakdown.unknown() : -1;
        growth = outcome instanceof Outcome.Breakdown breakdown ? breakdown.growth() : 0;
    }

    Outcome outcome() {
        return unknown < 0 ? new Outcome.Overgrown() : new Outcome.Breakdown(unknown, growth);
    }
}
