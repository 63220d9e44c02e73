package dev.arak.solver.supernodal;

import dev.arak.models.Device;
import dev.arak.scheduler.TaskGraph;
import java.util.function.DoubleConsumer;

/** Tells a listener how much of a factorization's predicted work is done. */
final class Progress {
    private final TaskGraph graph;
    private final DoubleConsumer listener;
    private final double total;
    private double done;
    private int tasks;

    Progress(TaskGraph graph, DoubleConsumer listener) {
        this.graph = graph;
        this.listener = listener;
        total = graph.totalSeconds();
    }

    synchronized void finished(int task) {
        done += graph.seconds(task, Device.CPU);
        tasks++;
        listener.accept(tasks == graph.size() ? 1 : total > 0 ? Math.min(1, done / total) : 0);
    }
}
