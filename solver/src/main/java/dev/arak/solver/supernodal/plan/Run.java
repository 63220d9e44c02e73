package dev.arak.solver.supernodal.plan;

import dev.arak.scheduler.Schedule;
import dev.arak.solver.engine.Task;
import java.util.List;

/**
 * How a plan went.
 *
 * @param deviceOperations for each task, the operations that a device did
 */
@SuppressWarnings("ArrayRecordComponent")
public record Run(FactorPlan plan, Schedule schedule, double[] deviceOperations) {
    public List<Task> trace() {
        return plan.trace(this);
    }
}
