package dev.arak.solver.analysis;

import dev.arak.Engine;
import dev.arak.Options;
import dev.arak.solver.column.ColumnCosts;
import dev.arak.solver.engine.Elimination;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.machine.DeviceModel;
import dev.arak.solver.machine.Lazy;
import dev.arak.solver.supernodal.SupernodalEngine;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * Gives each diagonal block to the engine whose factorization and solve are priced lower.
 */
final class EngineChoice {
    /** What the supernodal engine takes for any matrix, beside its kernels. */
    private static final double PANELS_OVERHEAD_SECONDS = 2e-5;

    /** Only columns whose mean length is between these two are worth the pricing of their panels. */
    private static final double SHORT_COLUMN = 8;

    private static final double LONG_COLUMN = 100;

    private EngineChoice() {}

    static EngineKind of(Problem problem, Elimination order, Settings settings) {
        if (order.coupling() > 0) {
            return wideBlocks(problem, order, settings).isEmpty() ? EngineKind.COLUMN : EngineKind.BLOCKS;
        }
        boolean wide = needsPanels(settings)
                || (settings.options().engine() != Engine.COLUMN
                        && !cheaperInPanels(problem, order, settings).isEmpty());
        return wide ? EngineKind.SUPERNODAL : EngineKind.COLUMN;
    }

    /** If the options need the supernodal engine, it gets the largest block at least. */
    static BitSet wideBlocks(Problem problem, Elimination order, Settings settings) {
        BitSet wide =
                settings.options().engine() == Engine.COLUMN ? new BitSet() : cheaperInPanels(problem, order, settings);
        int[] starts = order.blockStarts();
        if (needsPanels(settings)) {
            wide.set(IntStream.range(0, starts.length - 1)
                    .reduce((one, other) ->
                            starts[other + 1] - starts[other] > starts[one + 1] - starts[one] ? other : one)
                    .orElseThrow());
        }
        return wide;
    }

    private static boolean needsPanels(Settings settings) {
        Options options = settings.options();
        return options.engine() == Engine.SUPERNODAL
                || settings.isSingle()
                || options.lowRank() > 0
                || options.staticPivoting()
                || settings.demandsDevices();
    }

    private static BitSet cheaperInPanels(Problem problem, Elimination order, Settings settings) {
        DeviceModel model = ColumnCosts.areIn(settings.cpu()) ? settings.cpu() : DeviceModel.standard();
        ColumnCosts costs = ColumnCosts.of(model);
        int[] starts = order.blockStarts();
        Lazy<double[]> inPanels =
                new Lazy<>(() -> SupernodalEngine.seconds(problem, order.tree(), starts, model.prior()));
        // Panels share their work. The choice changes the bits, so it counts the cores of the model, and not the
        // threads.
        double cores = model.cores();
        BitSet wide = new BitSet();
        for (int block = 0; block < starts.length - 1; block++) {
            long nonzeros = 0;
            double flops = 0;
            for (int column = starts[block]; column < starts[block + 1]; column++) {
                int count = order.tree().count(column);
                nonzeros += count;
                flops += (double) count * count;
            }
            double gain = costs.stepSeconds(problem, starts[block + 1] - starts[block], nonzeros, flops)
                    - PANELS_OVERHEAD_SECONDS;
            wide.set(
                    block,
                    flops > SHORT_COLUMN * nonzeros
                            && gain > 0
                            && (flops > LONG_COLUMN * nonzeros || gain > inPanels.get()[block] / cores));
        }
        return wide;
    }
}
