package dev.arak.solver.engine;

import dev.arak.kernels.bytes.Decoder;

/** A way to factorize. Refinement, the fall-backs, the files and the public classes know no more of it than this. */
public interface FactorEngine {
    /** Plans. The values guide the plan, which is right for any values in the same pattern. */
    SymbolicFactor analyze(Problem problem, Elimination order, Settings settings);

    /** Reads what {@link SymbolicFactor#write} wrote for such a problem, and trusts none of it. */
    SymbolicFactor read(Problem problem, Outline outline, Settings settings, Decoder in);
}
