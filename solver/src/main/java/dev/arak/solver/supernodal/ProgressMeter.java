package dev.arak.solver.supernodal;

import dev.arak.models.Device;
import dev.arak.scheduler.TaskGraph;
import java.util.function.DoubleConsumer;

/** Tells a listener how much of a factorization's predicted work is done. */
final class ProgressMeter {
    private final TaskGraph graph;
    private final DoubleConsumer listener;
    private final double total;
    private double done;
    private int tasks;

    ProgressMeter(TaskGraph graph, DoubleConsumer listener) {
        this.graph = graph;
        this.listener = listener;
        total = graph.totalSeconds();
    }

    /** After a run's last task, the next run may begin. */
    synchronized void finished(int task) {
        done += graph.seconds(task, Device.CPU);
        boolean last = ++tasks == graph.size();
        listener.accept(last ? 1 : total > 0 ? Math.min(1, done / total) : 0);
        if (last) {
            done = 0;
            tasks = 0;
        }
    }
}
