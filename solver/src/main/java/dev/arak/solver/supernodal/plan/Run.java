package dev.arak.solver.supernodal.plan;

import dev.arak.scheduler.Schedule;

/**
 * How a plan went.
 *
 * @param deviceOperations for each task, the operations that a device did
 */
@SuppressWarnings("ArrayRecordComponent")
public record Run(Schedule schedule, double[] deviceOperations) {}
