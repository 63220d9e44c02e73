package dev.arak.solver.supernodal;

import dev.arak.models.Device;
import dev.arak.scheduler.TaskGraph;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.DoubleConsumer;

/** Tells a listener how much of a factorization's predicted work is done. No worker waits for another to tell it. */
final class ProgressMeter {

    private final TaskGraph graph;
    private final DoubleConsumer listener;
    private final double total;
    private final AtomicLong nanosDone = new AtomicLong();
    private final AtomicInteger tasks = new AtomicInteger();
    private final ReentrantLock telling = new ReentrantLock();

    ProgressMeter(TaskGraph graph, DoubleConsumer listener) {
        this.graph = graph;
        this.listener = listener;
        total = graph.totalSeconds();
    }

    /** After a run's last task, the next run may begin. */
    void finished(int task) {
        nanosDone.addAndGet((long) (1e9 * graph.seconds(task, Device.CPU)));
        if (tasks.get() + 1 < graph.size() && telling.tryLock()) {
            try {
                listener.accept(total > 0 ? Math.min(1, 1e-9 * nanosDone.get() / total) : 0);
            } finally {
                telling.unlock();
            }
        }
        if (tasks.incrementAndGet() == graph.size()) {
            nanosDone.set(0);
            tasks.set(0);
            listener.accept(1);
        }
    }
}
