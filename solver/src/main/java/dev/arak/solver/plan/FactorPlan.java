package dev.arak.solver.plan;

import dev.arak.kernels.Factor;
import dev.arak.scheduler.Runner;
import dev.arak.scheduler.Schedule;
import dev.arak.scheduler.TaskGraph;
import dev.arak.solver.symbolic.Structure;
import java.util.List;

/** The factorization as priced tasks for some number of workers. The result is the same for every plan. */
public record FactorPlan(Structure structure, List<Step> steps, TaskGraph graph, int workers) {
    public static FactorPlan of(Structure structure, Prices prices, int threads) {
        return new FactorPlanner(structure, prices, threads).plan();
    }

    public Schedule simulate() {
        return Schedule.simulate(graph, workers);
    }

    /** Fills a factor that has begun. */
    public void run(Factor factor, Runnable beforeTask) {
        Runner.run(graph, workers, (task, worker) -> {
            beforeTask.run();
            steps.get(task).run(factor.worker(worker), structure);
        });
    }
}
