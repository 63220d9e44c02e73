package dev.arak;

import dev.arak.models.Device;
import dev.arak.models.internal.Shape;
import dev.arak.scheduler.Schedule;
import dev.arak.solver.plan.Bill;
import dev.arak.solver.plan.FactorPlan;
import dev.arak.solver.plan.Run;
import dev.arak.solver.plan.Step;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One task of a factorization, as it ran. Times are seconds since the first task could have started.
 *
 * @param kernel the model file's name for the task's dearest call, whose sizes are m, n and k; or {@code finish} for a
 *     task that only closes a panel
 * @param worker cores are numbered from 0, and devices after them
 * @param operations about how many floating-point operations the task stands for
 * @param deviceOperations those of them that a device did; it hands back what does not fit or needs pivoting
 * @param predictedSeconds what the model gave for the task on that kind of worker, without transfers
 */
public record TracedTask(
        String kernel,
        int m,
        int n,
        int k,
        double operations,
        double deviceOperations,
        Device device,
        int worker,
        double start,
        double end,
        double predictedSeconds) {
    static List<TracedTask> of(FactorPlan plan, Run outcome) {
        Schedule run = outcome.schedule();
        Bill priced = plan.bill();
        Bill counted = plan.operations();
        return IntStream.range(0, plan.steps().size())
                .mapToObj(task -> {
                    Step step = plan.steps().get(task);
                    boolean calls = priced.of(step).hasCalls();
                    Shape shape = calls ? priced.shape() : new Shape(0, 0, 0);
                    Device device = plan.machine().kind(run.worker(task));
                    return new TracedTask(
                            calls ? priced.kernel().label() : "finish",
                            shape.m(),
                            shape.n(),
                            shape.k(),
                            counted.of(step).seconds(),
                            outcome.deviceOperations()[task],
                            device,
                            run.worker(task),
                            run.start(task),
                            run.end(task),
                            plan.graph().seconds(task, device));
                })
                .toList();
    }
}
