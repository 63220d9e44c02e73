package dev.arak.scheduler;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Runs a task graph on the calling thread and on threads that last as long as the run. */
public final class Runner {
    /** The work itself. A long task calls {@link #checkCancelled()} now and then. */
    public interface Body {
        void run(int task, int worker);
    }

    private static final int NONE = -1;

    private final Frontier frontier;
    private final Body body;
    private @Nullable Throwable failure;

    private Runner(TaskGraph graph, Body body) {
        frontier = new Frontier(graph);
        this.body = body;
    }

    /**
     * Returns when all tasks are done. The first failure of a task stops the run and is thrown here, once no thread of
     * the run is left.
     *
     * @throws CancellationException if the calling thread is interrupted; it stays so
     */
    public static void run(TaskGraph graph, int workers, Body body) {
        if (Math.min(workers, graph.size()) > 1) {
            new Runner(graph, body).run(Math.min(workers, graph.size()));
            return;
        }
        for (int task = 0; task < graph.size(); task++) {
            checkCancelled();
            body.run(task, 0);
        }
    }

    /** Throws {@link CancellationException} if this thread has been told to stop. */
    public static void checkCancelled() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
    }

    private void run(int workers) {
        List<Thread> threads = new ArrayList<>(workers);
        try {
            for (int index = 1; index < workers; index++) {
                int worker = index;
                Thread thread = new Thread(() -> work(worker), "arak-worker-" + worker);
                thread.setDaemon(true);
                thread.start();
                threads.add(thread);
            }
            work(0);
        } catch (RuntimeException | Error cannotStart) {
            fail(cannotStart);
        }
        threads.forEach(Thread::interrupt);
        threads.forEach(Runner::join);
        rethrow();
    }

    private void work(int worker) {
        try {
            for (int task = next(NONE); task != NONE; task = next(task)) {
                checkCancelled();
                body.run(task, worker);
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            fail(new CancellationException("interrupted"));
        } catch (RuntimeException | Error thrown) {
            fail(thrown);
        }
    }

    private synchronized int next(int finished) throws InterruptedException {
        if (finished != NONE) {
            frontier.finish(finished);
        }
        while (failure == null && !frontier.isDone() && !frontier.hasReady()) {
            wait();
        }
        int task = failure == null && frontier.hasReady() ? frontier.take() : NONE;
        // Each worker that finds more than it can do wakes one other, and so does each that leaves.
        if (task == NONE || frontier.hasReady()) {
            notify();
        }
        return task;
    }

    private synchronized void fail(Throwable thrown) {
        if (failure == null && !frontier.isDone()) {
            failure = thrown;
        }
        notifyAll();
    }

    private synchronized void rethrow() {
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
    }

    private static void join(Thread thread) {
        boolean interrupted = Thread.interrupted();
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException again) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
