package dev.arak.solver.supernodal;

import dev.arak.kernels.Compression;
import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.models.CostModel;
import dev.arak.solver.engine.Elimination;
import dev.arak.solver.engine.Engine;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.Symbolic;
import dev.arak.solver.machine.Log;
import dev.arak.solver.machine.Resources;
import dev.arak.solver.supernodal.plan.Prices;
import dev.arak.solver.symbolic.EliminationTree;
import dev.arak.solver.symbolic.LayoutCodec;
import dev.arak.solver.symbolic.Structure;
import java.util.concurrent.Future;

/** The left-looking factorization by dense panels, on cores and devices. */
public final class SupernodalEngine implements Engine {
    private static final double OPERATIONS_WORTH_WARMING = 2e9;

    /** What a factorization and a solve take on one core, by the model, for each diagonal block. */
    public static double[] seconds(Problem problem, EliminationTree tree, int[] blockStarts, CostModel model) {
        return Structure.seconds(tree, blockStarts, new Prices(model, problem.type(), problem.form()));
    }

    public static double secondsPerFlop(Problem problem, Settings settings) {
        return new Prices(settings.cpu().prior(), problem.type(), problem.form()).secondsPerFlop();
    }

    @Override
    public SupernodalSymbolic analyze(Problem problem, Elimination order, Settings settings) {
        Prices prices = new Prices(settings.cpu().prior(), problem.type(), problem.form());
        Future<?> warmup = hasCoreToSpare(settings.resources())
                        && problem.operations(order.tree().flops()) > OPERATIONS_WORTH_WARMING
                ? new Warmup(problem.type(), problem.form()).start()
                : null;
        try {
            Structure structure = Structure.of(
                    order.graph(),
                    order.tree(),
                    prices,
                    Math.min(settings.numerics().widestPanel(), problem.type().widestPanel()),
                    new Compression(problem.approximation().lowRank()));
            Numbering numbering = new Numbering(order.outline(structure.order()), structure.layout());
            boolean expectsDelays = order.expectsDelays();
            SupernodalSymbolic symbolic = new SupernodalSymbolic(
                    problem,
                    numbering,
                    settings,
                    () -> new Factorizer(problem, expectsDelays, structure, numbering, settings));
            int tasks = symbolic.plan().steps().size();
            Log.debug(
                    "engine: supernodal, with %d panels in %d tasks, priced by %s",
                    structure.layout().panels(), tasks, settings.cpu().prior().name());
            return symbolic;
        } finally {
            if (warmup != null) {
                warmup.cancel(true);
            }
        }
    }

    /** Most of what follows the ordering runs on one core and keeps the compiler busy on a second. A third can warm the kernels. */
    private static boolean hasCoreToSpare(Resources resources) {
        return resources.threads() > 1
                && Runtime.getRuntime().availableProcessors() > 2
                && resources.executor() == null;
    }

    @Override
    public Symbolic read(Problem problem, Outline outline, Settings settings, Decoder in) {
        PanelLayout layout = LayoutCodec.read(problem.matrix().rows(), in);
        Numbering numbering = new Numbering(outline, layout);
        return new SupernodalSymbolic(problem, numbering, settings, () -> {
            Factorizer factorizer = new Factorizer(
                    problem,
                    Factorizer.expectsDelays(problem),
                    Structure.of(outline.columnOrder(), layout),
                    numbering,
                    settings);
            LayoutCodec.requireRoom(layout, factorizer.entries);
            return factorizer;
        });
    }
}
