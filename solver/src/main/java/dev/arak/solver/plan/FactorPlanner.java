package dev.arak.solver.plan;

import dev.arak.kernels.PanelLayout;
import dev.arak.scheduler.IntList;
import dev.arak.scheduler.TaskGraph;
import dev.arak.solver.symbolic.Forests;
import dev.arak.solver.symbolic.Structure;
import dev.arak.solver.symbolic.Updates;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Chooses the grain of the tasks by their cost. Small subtrees are one task and a middle panel is one. A top panel is
 * cut into tiles of rows, and each tile's updates into stages, so that it starts on the sources that are done.
 */
final class FactorPlanner {
    private static final int TASKS_PER_WORKER = 256;

    /** A shorter task would be mostly scheduling. */
    private static final double SHORTEST_TASK_SECONDS = 5e-5;

    /** A thread with less to do would not earn its start. */
    private static final double LEAST_SECONDS_PER_WORKER = 3e-4;

    /** Each tile packs its own copy of an update's operand, which takes this many rows to pay off. */
    private static final int SHORTEST_TILE = 192;

    private final Structure structure;
    private final PanelLayout layout;
    private final Updates updates;
    private final Prices prices;
    private final double[] panelSeconds;
    private final int[] subtreeSize;
    private final int workers;
    private final double grain;

    private final List<Step> steps = new ArrayList<>();
    private final TaskGraph.Builder graph = new TaskGraph.Builder();

    /** The task that makes each panel final. */
    private final int[] finalTask;

    FactorPlanner(Structure structure, Prices prices, int threads) {
        this.structure = structure;
        this.prices = prices;
        layout = structure.layout();
        updates = structure.updates();
        panelSeconds = new double[layout.panels()];
        Arrays.setAll(panelSeconds, this::wholePanelSeconds);
        subtreeSize = Forests.subtreeSizes(
                IntStream.range(0, layout.panels()).map(layout::parent).toArray());
        double total = Arrays.stream(panelSeconds).sum();
        workers = (int) Math.max(1, Math.min(threads, total / LEAST_SECONDS_PER_WORKER));
        grain = Math.max(SHORTEST_TASK_SECONDS, total / workers / TASKS_PER_WORKER);
        finalTask = new int[layout.panels()];
    }

    FactorPlan plan() {
        int[] starts = Ranges.of(layout, panelSeconds, grain);
        for (int range = 0; range + 1 < starts.length; range++) {
            int from = starts[range];
            if (workers > 1 && panelSeconds[from] > grain) {
                addTiled(from);
            } else {
                addPanels(from, starts[range + 1]);
            }
        }
        return new FactorPlan(structure, List.copyOf(steps), graph.build(), workers);
    }

    private double wholePanelSeconds(int panel) {
        double seconds =
                prices.diagonal(layout.width(panel)) + prices.solve(layout.below(panel), layout.width(panel), false);
        for (int update = updates.start(panel); update < updates.start(panel + 1); update++) {
            seconds += wholeUpdateSeconds(update);
        }
        return seconds;
    }

    private double wholeUpdateSeconds(int update) {
        int source = updates.source(update);
        int rows = layout.below(source) - updates.first(update);
        return prices.update(rows, updates.count(update), layout.width(source), true, false);
    }

    private int add(Step step, double seconds) {
        steps.add(step);
        return graph.add(seconds);
    }

    private void addPanels(int from, int to) {
        int task = add(
                new Step.Panels(from, to), Arrays.stream(panelSeconds, from, to).sum());
        // Only the first panel of a range can have children outside it.
        afterChildren(from);
        Arrays.fill(finalTask, from, to, task);
    }

    private void afterChildren(int panel) {
        for (int child = panel - 1; child > panel - subtreeSize[panel]; child -= subtreeSize[child]) {
            graph.after(finalTask[child]);
        }
    }

    private void addTiled(int panel) {
        int width = layout.width(panel);
        int[] tiles = tileStarts(panel);
        int[] stages = stageStarts(panel, tiles.length - 1);
        int[] latest = new int[tiles.length - 1];
        for (int tile = 0; tile < latest.length; tile++) {
            for (int stage = 0; stage + 1 < stages.length; stage++) {
                int task = addStage(
                        new Step.Update(panel, tiles[tile], tiles[tile + 1], stages[stage], stages[stage + 1]));
                if (stage > 0) {
                    graph.after(latest[tile]);
                }
                latest[tile] = task;
            }
        }
        int diagonal = add(new Step.Diagonal(panel), prices.diagonal(width));
        graph.after(latest[0]);
        afterChildren(panel);
        for (int tile = 0; tile < latest.length; tile++) {
            int rows = tiles[tile + 1] - Math.max(width, tiles[tile]);
            int task = add(new Step.Solve(panel, tiles[tile], tiles[tile + 1]), prices.solve(rows, width, true));
            graph.after(diagonal);
            graph.after(latest[tile]);
            latest[tile] = task;
        }
        finalTask[panel] = add(new Step.Finish(panel), 0);
        Arrays.stream(latest).forEach(graph::after);
    }

    private int addStage(Step.Update stage) {
        int lowRow = layout.row(stage.panel(), stage.fromRow());
        int highRow = layout.row(stage.panel(), stage.toRow());
        double seconds = 0;
        for (int update = stage.fromUpdate(); update < stage.toUpdate(); update++) {
            int source = updates.source(update);
            int rows = layout.rowsBefore(source, highRow) - layout.rowsBefore(source, lowRow);
            seconds += prices.update(rows, updates.count(update), layout.width(source), stage.fromRow() == 0, true);
        }
        int task = add(stage, seconds);
        // The parent of a source is a source too, or the target; to wait for it is to wait for its children.
        for (int update = stage.fromUpdate(); update < stage.toUpdate(); update++) {
            if (layout.parent(updates.source(update)) > updates.source(stage.toUpdate() - 1)) {
                graph.after(finalTask[updates.source(update)]);
            }
        }
        return task;
    }

    private int[] tileStarts(int panel) {
        int width = layout.width(panel);
        int height = layout.height(panel);
        double tiles = Math.min(Math.ceil(panelSeconds[panel] / grain), Math.min(workers, height / SHORTEST_TILE));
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
    private int[] stageStarts(int panel, int tiles) {
        IntList starts = new IntList();
        starts.add(updates.start(panel + 1));
        double budget = 0;
        double seconds = 0;
        for (int update = updates.start(panel + 1) - 1; update > updates.start(panel); update--) {
            seconds += wholeUpdateSeconds(update) / tiles;
            if (seconds >= budget) {
                starts.add(update);
                budget = Math.max(SHORTEST_TASK_SECONDS, Math.min(grain, Math.max(2 * budget, seconds)));
                seconds = 0;
            }
        }
        starts.add(updates.start(panel));
        starts.sort();
        return starts.toArray();
    }
}
