package dev.arak.solver.supernodal;

import dev.arak.Engine;
import dev.arak.kernels.Compression;
import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.factor.Ownership;
import dev.arak.kernels.opencl.Tiling;
import dev.arak.models.CostModel;
import dev.arak.solver.engine.Elimination;
import dev.arak.solver.engine.FactorEngine;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.SymbolicFactor;
import dev.arak.solver.machine.Log;
import dev.arak.solver.scaling.TransversalScaler;
import dev.arak.solver.supernodal.plan.FactorPlan;
import dev.arak.solver.supernodal.plan.Prices;
import dev.arak.solver.symbolic.EliminationTree;
import dev.arak.solver.symbolic.LayoutCodec;
import dev.arak.solver.symbolic.Structure;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/** The left-looking factorization by dense panels, on cores and devices. */
public final class SupernodalEngine implements FactorEngine {
    private static final int ENTRIES_WORTH_WARMING = 1_000_000;

    /** What a factorization and a solve take on one core, by the model, for each diagonal block. */
    public static double[] seconds(Problem problem, EliminationTree tree, int[] blockStarts, CostModel model) {
        return Structure.seconds(tree, blockStarts, new Prices(model, problem.type(), problem.form()));
    }

    public static double secondsPerFlop(Problem problem, Settings settings) {
        return new Prices(settings.cpu().prior(), problem.type(), problem.form()).secondsPerFlop();
    }

    /** The panels for an order. */
    public static Structure structure(Problem problem, Elimination order, Settings settings) {
        Prices prices = new Prices(settings.cpu().prior(), problem.type(), problem.form());

        boolean forDevices =
                Placement.expectsDevices(problem, order.tree().flops() * prices.secondsPerFlop(), settings);
        int widest = forDevices
                ? problem.type().widestPanelOnDevices()
                : problem.type().widestPanel();
        return Structure.of(
                order.graph(),
                order.tree(),
                prices,
                Math.min(settings.internal().widestPanel(), widest),
                forDevices ? Tiling.forGpus().columns() : PanelLayout.ROW_ALIGNMENT,
                new Compression(problem.lowRank()),
                settings.workers());
    }

    /** What factorizes in these panels, or in one rank's share of them. */
    public static SupernodalSymbolic symbolic(
            Problem problem, boolean expectsDelays, Outline outline, Structure structure, Settings settings) {
        Numbering numbering = new Numbering(outline, structure.layout(), structure.ownership());
        return new SupernodalSymbolic(
                problem,
                numbering,
                settings,
                () -> new Factorizer(problem, expectsDelays, structure, numbering, settings));
    }

    /** The heap that a plan takes if nothing is paged. */
    public static long heapBytes(Problem problem, FactorPlan plan, boolean expectsDelays) {
        return new HeapBudget(problem, plan, expectsDelays)
                .heapBytes(plan.machine().workers(), null);
    }

    /** For values that no analysis has balanced. */
    private static boolean expectsDelays(Problem problem) {
        return problem.form().pivots() && TransversalScaler.of(problem.matrix()).weakDiagonalShare() > 0;
    }

    @Override
    public SupernodalSymbolic analyze(Problem problem, Elimination order, Settings settings) {
        Structure structure = structure(problem, order, settings);
        SupernodalSymbolic symbolic =
                symbolic(problem, order.expectsDelays(), order.outline(structure.order()), structure, settings);
        int tasks = symbolic.plan().steps().size();
        Log.debug(
                "engine: supernodal, with %d panels in %d tasks, priced by %s",
                structure.layout().panels(), tasks, settings.cpu().prior().name());
        return symbolic;
    }

    /**
     * Has the kernels compiled beside the analysis of a large matrix. Later they would wait in the compiler's queue behind
     * all their callers.
     */
    public static Future<?> warmUp(Problem problem, Settings settings) {
        boolean pays = problem.matrix().storedEntries() >= ENTRIES_WORTH_WARMING
                && settings.options().engine() != Engine.COLUMN
                && settings.options().threads() > 1
                && settings.executor() == null;
        return pays ? new Warmup(problem.type(), problem.form()).start() : CompletableFuture.completedFuture(null);
    }

    @Override
    public SymbolicFactor read(Problem problem, Outline outline, Settings settings, Decoder in) {
        PanelLayout layout = LayoutCodec.read(problem.matrix().rows(), in);
        Numbering numbering = new Numbering(outline, layout, Ownership.WHOLE);
        return new SupernodalSymbolic(problem, numbering, settings, () -> {
            Factorizer factorizer = new Factorizer(
                    problem, expectsDelays(problem), Structure.of(outline.columnOrder(), layout), numbering, settings);
            LayoutCodec.requireRoom(layout, factorizer.entries);
            return factorizer;
        });
    }
}
