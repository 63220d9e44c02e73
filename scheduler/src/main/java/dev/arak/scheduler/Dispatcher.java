package dev.arak.scheduler;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;

/** Releases tasks as their predecessors end, and hands them to idle workers. Simulations and real runs share it. */
final class Dispatcher {
    interface Starter {
        void start(int task, int worker);
    }

    private final TaskGraph graph;
    private final Queues queues;
    private final Starter starter;
    private final int[] waiting;
    private final List<Integer> released = new ArrayList<>();

    /** The worker that ended a task last comes first: it is awake, and has that task's results in its cache. */
    private final Deque<Integer> idle = new ArrayDeque<>();

    private int queued;
    private int unfinished;

    Dispatcher(TaskGraph graph, Machine machine, Policy policy, Starter starter) {
        this.graph = graph;
        this.starter = starter;
        queues = policy.queues(graph, machine);
        unfinished = graph.size();
        waiting = new int[graph.size()];
    }

    void begin() {
        for (int task = 0; task < graph.size(); task++) {
            waiting[task] = graph.predecessors.start(task + 1) - graph.predecessors.start(task);
            if (waiting[task] == 0) {
                released.add(task);
            }
        }
        dispatch(0, 0);
    }

    /** No task is handed to a worker before it is there to start. */
    void arrive(int worker, double now) {
        idle.add(worker);
        dispatch(worker, now);
    }

    void finish(int task, int worker, double now) {
        unfinished--;
        idle.push(worker);
        for (int edge = graph.successors.start(task); edge < graph.successors.start(task + 1); edge++) {
            if (--waiting[graph.successors.item(edge)] == 0) {
                released.add(graph.successors.item(edge));
            }
        }
        dispatch(worker, now);
    }

    boolean isDone() {
        return unfinished == 0;
    }

    private void dispatch(int releaser, double now) {
        released.forEach(task -> queues.push(task, releaser, now));
        queued += released.size();
        released.clear();
        for (Iterator<Integer> workers = idle.iterator(); queued > 0 && workers.hasNext(); ) {
            int worker = workers.next();
            int task = queues.pop(worker, now);
            if (task != Queues.NONE) {
                queued--;
                workers.remove();
                starter.start(task, worker);
            }
        }
    }
}
