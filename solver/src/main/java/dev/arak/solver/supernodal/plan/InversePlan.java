package dev.arak.solver.supernodal.plan;

import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.factor.PanelInverse;
import dev.arak.scheduler.Runner;
import dev.arak.scheduler.TaskGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The selected inversion as tasks, from the root down: a small subtree is one, and a large panel has one for each part. */
public final class InversePlan {
    private static final int TASKS_PER_THREAD = 32;
    private static final double FEWEST_OPERATIONS = 2e6;

    /** Gathering an entry takes as long as its product with so many columns. */
    private static final int GATHERING = 30;

    private final PanelInverse inverse;
    private final int threads;
    private final TaskGraph.Builder graph = new TaskGraph.Builder();
    private final List<Consumer<PanelInverse.Steps>> tasks = new ArrayList<>();

    public InversePlan(PanelLayout layout, PanelInverse inverse, int threads) {
        this.inverse = inverse;
        this.threads = threads;
        double[] cost = new double[layout.panels()];
        Arrays.setAll(cost, panel -> (layout.width(panel) + GATHERING) * Math.pow(layout.height(panel), 2));
        double grain = Math.max(FEWEST_OPERATIONS, Arrays.stream(cost).sum() / threads / TASKS_PER_THREAD);
        int[] starts = Ranges.of(layout, cost, grain);
        int[] finish = new int[layout.panels()];
        for (int range = starts.length - 2; range >= 0; range--) {
            int from = starts[range];
            int to = starts[range + 1];
            int parent = layout.parent(to - 1);
            int after = parent < 0 ? -1 : finish[parent];
            int task;
            if (cost[from] > grain && to == from + 1 && inverse.parts(from) > 1) {
                // Preparing takes memory, so it runs only one panel ahead.
                task = addInParts(
                        from,
                        cost[from],
                        parent < 0 || layout.parent(parent) < 0 ? -1 : finish[layout.parent(parent)],
                        after);
            } else {
                task = add(
                        Arrays.stream(cost, from, to).sum(),
                        steps -> {
                            for (int panel = to - 1; panel >= from; panel--) {
                                Runner.checkCancelled();
                                steps.invert(panel);
                            }
                        },
                        after);
            }
            Arrays.fill(finish, from, to, task);
        }
    }

    private int addInParts(int panel, double cost, int beforePreparing, int beforeMultiplying) {
        int parts = inverse.parts(panel);
        int prepared = add(cost / parts, steps -> steps.prepare(panel), beforePreparing);
        int[] products = IntStream.range(0, parts)
                .map(part -> add(cost / parts, steps -> steps.multiply(panel, part), prepared, beforeMultiplying))
                .toArray();
        return add(0, steps -> steps.finish(panel), products);
    }

    private int add(double cost, Consumer<PanelInverse.Steps> task, int... earlier) {
        tasks.add(task);
        int added = graph.add(cost);
        IntStream.of(earlier).filter(one -> one >= 0).forEach(graph::after);
        return added;
    }

    public void run(@Nullable Executor executor) {
        List<PanelInverse.Steps> steps = Stream.generate(inverse::steps)
                .limit(Math.min(threads, tasks.size()))
                .toList();
        Runner.onCores(
                        graph.build(),
                        threads,
                        executor,
                        (task, worker) -> tasks.get(task).accept(steps.get(worker)))
                .run();
    }
}
