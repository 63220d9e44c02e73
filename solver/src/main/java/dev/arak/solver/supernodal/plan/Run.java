package dev.arak.solver.supernodal.plan;

import dev.arak.TracedTask;
import dev.arak.kernels.offload.DeviceFactor;
import dev.arak.scheduler.Schedule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a plan went.
 *
 * @param deviceOperations for each task, the operations that a device did
 * @param copy the factor as it has stayed on a device, for solves
 */
@SuppressWarnings("ArrayRecordComponent")
public record Run(
        FactorPlan plan,
        Schedule schedule,
        double[] deviceOperations,
        @Nullable DeviceFactor copy) {
    public Run(FactorPlan plan, Schedule schedule, double[] deviceOperations) {
        this(plan, schedule, deviceOperations, null);
    }

    public Run with(DeviceFactor kept) {
        return new Run(plan, schedule, deviceOperations, kept);
    }

    public List<TracedTask> trace() {
        return plan.trace(this);
    }
}
