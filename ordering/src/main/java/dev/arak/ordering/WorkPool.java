package dev.arak.ordering;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs tasks that submit further tasks, on the calling thread and on threads that last for one {@link #run}. */
final class WorkPool<T> {
    private final Cancellation cancellation;
    /** Last in, first out: a piece's children are taken while its vertices are still in the cache. */
    private final Deque<T> waiting = new ArrayDeque<>();

    private int unfinished;
    private @Nullable Throwable failure;

    WorkPool(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

    synchronized void submit(T task) {
        waiting.push(task);
        unfinished++;
        notifyAll();
    }

    /** Returns, or throws the first failure, once every thread has ended. Each thread makes its own worker. */
    void run(int threads, Supplier<Consumer<T>> workers) {
        List<Thread> started = new ArrayList<>(threads);
        try {
            for (int k = 1; k < threads; k++) {
                Thread thread = new Thread(() -> work(workers), "arak-ordering-" + k);
                thread.setDaemon(true);
                started.add(thread);
                thread.start();
            }
            work(workers);
        } catch (RuntimeException | Error e) {
            fail(e);
        }
        joinAll(started);
        rethrowFailure();
    }

    private void work(Supplier<Consumer<T>> workers) {
        try {
            Consumer<T> worker = workers.get();
            for (T task = take(); task != null; task = take()) {
                cancellation.check();
                worker.accept(task);
                finish();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            fail(new CancellationException("the ordering was interrupted"));
        } catch (RuntimeException | Error e) {
            fail(e);
        }
    }

    private synchronized @Nullable T take() throws InterruptedException {
        while (waiting.isEmpty() && unfinished > 0 && failure == null) {
            wait();
        }
        return failure == null ? waiting.poll() : null;
    }

    private synchronized void finish() {
        if (--unfinished == 0) {
            notifyAll();
        }
    }

    private synchronized void fail(Throwable cause) {
        if (failure == null) {
            failure = cause;
        }
        cancellation.request();
        notifyAll();
    }

    private synchronized void rethrowFailure() {
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
    }

    /** The threads have run out of work or been told to stop, so an interrupt need not cut the wait short. */
    private static void joinAll(List<Thread> threads) {
        boolean interrupted = false;
        for (int k = 0; k < threads.size(); ) {
            try {
                threads.get(k).join();
                k++;
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
