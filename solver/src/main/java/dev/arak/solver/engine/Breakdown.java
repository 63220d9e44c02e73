package dev.arak.solver.engine;

import dev.arak.solver.scaling.Scaling;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One attempt at a factor has found no pivot for an unknown. That need not be the matrix's fault. */
public final class Breakdown extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** In the caller's numbering. */
    public final int unknown;

    /** The largest pivot until then. */
    public final double growth;

    private final transient Problem problem;
    private final transient @Nullable Scaling scaling;

    /** The scaling is null if the pattern of the nonzeros alone makes the matrix singular */
    public Breakdown(Problem problem, int unknown, double growth, @Nullable Scaling scaling) {
        super("unknown " + unknown + " has no pivot", null, false, false);
        this.problem = problem;
        this.unknown = unknown;
        this.growth = growth;
        this.scaling = scaling;
    }

    public Problem problem() {
        return problem;
    }

    public Optional<Scaling> scaling() {
        return Optional.ofNullable(scaling);
    }
}
