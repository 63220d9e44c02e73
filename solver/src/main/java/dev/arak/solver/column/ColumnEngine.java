package dev.arak.solver.column;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.solver.engine.Elimination;
import dev.arak.solver.engine.FactorEngine;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.SymbolicFactor;
import dev.arak.solver.machine.Log;

/** The factorization column by column, on one core, for factors with too few entries in a column to fill a panel. */
public final class ColumnEngine implements FactorEngine {
    @Override
    public SymbolicFactor analyze(Problem problem, Elimination order, Settings settings) {
        Log.debug("engine: column, priced by %s", settings.cpu().prior().name());
        return new ColumnSymbolic(problem, order.outline(order.tree().order()), order.blockStarts(), settings);
    }

    @Override
    public SymbolicFactor read(Problem problem, Outline outline, Settings settings, Decoder in) {
        return new ColumnSymbolic(problem, outline, outline.readBlockStarts(problem.matrix(), in), settings);
    }
}
