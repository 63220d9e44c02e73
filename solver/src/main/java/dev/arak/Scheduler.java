package dev.arak;

import dev.arak.scheduler.Policy;

/** How the tasks of a factorization find their workers. On the CPU, the result is the same with each. */
public enum Scheduler {
    /** A ready task goes where it is predicted to end first, transfers counted; the longest path ahead goes first. */
    EARLIEST_FINISH(Policy.EARLIEST_FINISH),
    /** Each worker does just what it did in the simulation, in the same order, even if the model turns out wrong. */
    STATIC(Policy.STATIC),
    /** Idle workers steal tasks, with no regard to costs. It is the baseline for the other two. */
    WORK_STEALING(Policy.WORK_STEALING);

    private final Policy policy;

    Scheduler(Policy policy) {
        this.policy = policy;
    }

    Policy policy() {
        return policy;
    }
}
