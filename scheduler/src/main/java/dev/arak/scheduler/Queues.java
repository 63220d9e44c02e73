package dev.arak.scheduler;

/** A policy's state in one run. Times are seconds since the run began. */
interface Queues {
    int NONE = -1;

    /** Forgets a run that is done. */
    default void restart() {}

    /** A task has become ready, through the work of the given worker. */
    void push(int task, int worker, double now);

    /** The task that an idle worker starts now, or {@link #NONE}. */
    int pop(int worker, double now);
}
