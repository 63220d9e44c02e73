package dev.arak.mpi.engine;

import dev.arak.Engine;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.solver.engine.Cluster;
import dev.arak.solver.engine.Elimination;
import dev.arak.solver.engine.FactorEngine;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.SymbolicFactor;
import dev.arak.solver.supernodal.SupernodalEngine;
import dev.arak.solver.supernodal.plan.Prices;
import dev.arak.solver.symbolic.Structure;

/** The supernodal engine on several ranks. It runs on the root, which alone has the matrix and makes the analysis. */
record RanksEngine(RankCluster cluster) implements FactorEngine {
    @Override
    public SymbolicFactor analyze(Problem problem, Elimination order, Settings settings) {
        if (settings.options().engine() == Engine.COLUMN) {
            throw Cluster.refusal("the column engine");
        }
        Structure structure = SupernodalEngine.structure(problem, order, settings);
        // Learned prices and the number of threads have no say, so that the same ranks give the same bits.
        int[] owners = ProportionalMapping.owners(
                structure.layout(),
                new Prices(settings.cpu().prior(), problem.type(), problem.form()),
                cluster.ranks());
        return new RanksSymbolic(
                problem,
                order.expectsDelays(),
                new Distribution(
                        order.outline(structure.order()),
                        structure,
                        owners,
                        settings.options().threads()),
                cluster,
                settings);
    }

    @Override
    public SymbolicFactor read(Problem problem, Outline outline, Settings settings, Decoder in) {
        throw Cluster.refusal("loading an analysis or a factor");
    }
}
