package dev.arak.solver.supernodal.plan;

import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.Updates;
import dev.arak.kernels.factor.Ownership;
import dev.arak.models.Kernel;
import dev.arak.scheduler.IntList;
import dev.arak.solver.symbolic.Structure;

/** Cuts a top panel into tiles of rows, and its updates into stages, of about a grain's seconds each. */
final class PanelTiling {
    /** A shorter task would be mostly scheduling. */
    static final double SHORTEST_TASK_SECONDS = 5e-5;

    /** Each tile packs its own copy of an update's operand, which takes this many rows to pay off. */
    private static final int SHORTEST_TILE = 192;

    private final PanelLayout layout;
    private final Updates updates;
    private final Ownership ownership;
    private final Prices prices;
    private final double[] panelSeconds;
    private final double grain;
    private final int workers;

    PanelTiling(Structure structure, Prices prices, double[] panelSeconds, double grain, int workers) {
        layout = structure.layout();
        updates = structure.updates();
        ownership = structure.ownership();
        this.prices = prices;
        this.panelSeconds = panelSeconds;
        this.grain = grain;
        this.workers = workers;
    }

    int[] tileStarts(int panel) {
        int width = layout.width(panel);
        int height = layout.height(panel);
        double wanted = ownership.isJoint(panel)
                ? ownership.tiles()
                : Math.min(Math.ceil(panelSeconds[panel] / grain), workers);
        double tiles = Math.min(wanted, Math.floorDiv(height, SHORTEST_TILE));
        IntList starts = new IntList();
        starts.add(0);
        for (int tile = 1; tile < tiles; tile++) {
            int below = Math.max(0, (int) (height / tiles * tile) - width);
            int start = width + below - below % PanelLayout.ROW_ALIGNMENT;
            if (start > starts.get(starts.size() - 1) && start < height) {
                starts.add(start);
            }
        }
        starts.add(height);
        return starts.toArray();
    }

    /** The last source ends last, so it has a stage to itself, and the stages before it double up to the grain. */
    int[] stageStarts(int panel, int tiles, int firstSource) {
        int first = updates.firstFrom(panel, firstSource);
        IntList starts = new IntList();
        starts.add(updates.start(panel + 1));
        double budget = 0;
        double seconds = 0;
        for (int update = updates.start(panel + 1) - 1; update > first; update--) {
            int source = updates.source(update);
            int rows = Prices.trapezoid(layout.below(source) - updates.first(update), updates.count(update));
            seconds += prices.seconds(Kernel.GEMM_BLOK_2D2D, rows, updates.count(update), layout.width(source)) / tiles;
            if (seconds >= budget) {
                starts.add(update);
                budget = Math.max(SHORTEST_TASK_SECONDS, Math.min(grain, Math.max(2 * budget, seconds)));
                seconds = 0;
            }
        }
        starts.add(first);
        starts.sort();
        return starts.toArray();
    }
}
