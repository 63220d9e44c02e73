package dev.arak.scheduler;

/** Releases tasks as their predecessors end, and hands them to idle workers. Simulations and real runs share it. */
final class Dispatcher {
    interface Starter {
        void start(int task, int worker);
    }

    private final TaskGraph graph;
    private final Queues queues;
    private final Starter starter;
    private final int[] waiting;

    /** The worker that ended a task last comes first: it is awake, and has that task's results in its cache. */
    private final int[] idle;

    private int idleCount;
    private int queued;
    private int unfinished;

    Dispatcher(TaskGraph graph, Machine machine, Policy policy, Starter starter) {
        this.graph = graph;
        this.starter = starter;
        queues = policy.queues(graph, machine);
        waiting = new int[graph.size()];
        idle = new int[machine.workers()];
    }

    /** Begins a run, with no worker there yet. Any earlier run must be done. */
    void begin() {
        queues.restart();
        idleCount = 0;
        unfinished = graph.size();
        for (int task = 0; task < graph.size(); task++) {
            waiting[task] = graph.waits(task);
            if (waiting[task] == 0) {
                release(task, 0, 0);
            }
        }
    }

    /** No task is handed to a worker before it is there to start. */
    void arrive(int worker, double now) {
        idle[idleCount++] = worker;
        dispatch(now);
    }

    void finish(int task, int worker, double now) {
        unfinished--;
        System.arraycopy(idle, 0, idle, 1, idleCount++);
        idle[0] = worker;
        for (int edge = graph.successors.start(task); edge < graph.successors.start(task + 1); edge++) {
            if (--waiting[graph.successors.item(edge)] == 0) {
                release(graph.successors.item(edge), worker, now);
            }
        }
        dispatch(now);
    }

    /** One of a task's gates has opened. */
    void open(int task, double now) {
        if (--waiting[task] == 0) {
            release(task, 0, now);
            dispatch(now);
        }
    }

    boolean isDone() {
        return unfinished == 0;
    }

    private void release(int task, int releaser, double now) {
        queues.push(task, releaser, now);
        queued++;
    }

    private void dispatch(double now) {
        int left = 0;
        for (int at = 0; at < idleCount; at++) {
            int task = queued > 0 ? queues.pop(idle[at], now) : Queues.NONE;
            if (task == Queues.NONE) {
                idle[left++] = idle[at];
            } else {
                queued--;
                starter.start(task, idle[at]);
            }
        }
        idleCount = left;
    }
}
