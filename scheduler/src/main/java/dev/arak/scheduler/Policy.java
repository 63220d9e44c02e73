package dev.arak.scheduler;

/** How ready tasks find their workers. */
public enum Policy {
    /** Each task goes where it is predicted to end first, and the longest remaining path goes first. */
    EARLIEST_FINISH,
    /** Each worker does the tasks that it did in a simulation of {@link #EARLIEST_FINISH}, in the same order. */
    STATIC,
    /** Each worker does the tasks that it made ready, and steals when it has none. Costs play no part. */
    WORK_STEALING,
    /** Like {@link #EARLIEST_FINISH}, but no core gets a task that a device can run. */
    OFFLOAD_ALL;

    Queues queues(TaskGraph graph, Machine machine) {
        return switch (this) {
            case EARLIEST_FINISH, OFFLOAD_ALL -> new EarliestFinish(graph, machine, this == OFFLOAD_ALL);
            case STATIC -> new FixedOrder(Schedule.simulate(graph, machine, EARLIEST_FINISH), machine);
            case WORK_STEALING -> new WorkStealing(graph, machine);
        };
    }
}
