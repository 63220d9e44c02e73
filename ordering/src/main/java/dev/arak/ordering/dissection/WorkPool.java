package dev.arak.ordering.dissection;

import dev.arak.ordering.support.Cancellation;
import dev.arak.threads.Crew;
import dev.arak.threads.Failures;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks that submit further tasks, on the calling thread and on a {@link Crew}.
 *
 * @param <W> the worker that each thread makes for itself and hands to its tasks
 */
final class WorkPool<W> {
    private final int threads;
    private final Cancellation cancellation;
    /** Last in, first out: a piece's children are taken while its vertices are still in the cache. */
    private final Deque<Task<W>> waiting = new ArrayDeque<>();

    private int unfinished;
    private @Nullable Throwable failure;

    private static final class Task<W> {
        final Consumer<W> action;
        boolean done;

        Task(Consumer<W> action) {
            this.action = action;
        }
    }

    WorkPool(int threads, Cancellation cancellation) {
        this.threads = threads;
        this.cancellation = cancellation;
    }

    void submit(Consumer<W> action) {
        push(new Task<>(action));
    }

    /** Within a task, runs two independent actions, the second on another thread if one has nothing to do. */
    void runBoth(W worker, Runnable here, Consumer<W> anywhere) {
        Task<W> task = new Task<>(anywhere);
        boolean offered = offer(task);
        here.run();
        if (!offered || withdraw(task)) {
            anywhere.accept(worker);
        } else {
            await(task);
        }
    }

    /** Returns, or throws the first failure, once every thread has left the work. An executor may lend them. */
    void run(Supplier<W> workers, @Nullable Executor executor) {
        Crew crew = new Crew(executor);
        try {
            for (int k = 1; k < threads; k++) {
                crew.offer(() -> work(workers));
            }
            work(workers);
        } catch (Throwable cannotStart) {
            fail(cannotStart);
        }
        crew.dismiss();
        rethrowFailure();
    }

    private void work(Supplier<W> workers) {
        try {
            W worker = workers.get();
            for (Task<W> task = take(); task != null; task = take()) {
                task.action.accept(worker);
                finish(task);
            }
        } catch (Throwable e) {
            fail(e);
        }
    }

    private synchronized void push(Task<W> task) {
        waiting.push(task);
        unfinished++;
        notifyAll();
    }

    private synchronized boolean offer(Task<W> task) {
        boolean someoneIsIdle = unfinished < threads;
        if (someoneIsIdle) {
            push(task);
        }
        return someoneIsIdle;
    }

    private synchronized boolean withdraw(Task<W> task) {
        boolean untaken = waiting.remove(task);
        if (untaken) {
            unfinished--;
        }
        return untaken;
    }

    private synchronized @Nullable Task<W> take() {
        waitUntil(() -> !waiting.isEmpty() || unfinished == 0);
        return waiting.poll();
    }

    private synchronized void await(Task<W> task) {
        waitUntil(() -> task.done);
    }

    private synchronized void waitUntil(BooleanSupplier condition) {
        cancellation.check();
        while (!condition.getAsBoolean()) {
            try {
                wait();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                cancellation.request();
            }
            cancellation.check();
        }
    }

    private synchronized void finish(Task<W> task) {
        task.done = true;
        unfinished--;
        notifyAll();
    }

    private synchronized void fail(Throwable cause) {
        if (failure == null) {
            failure = cause;
        }
        cancellation.request();
        notifyAll();
    }

    private synchronized void rethrowFailure() {
        if (failure != null) {
            throw Failures.rethrow(failure);
        }
    }
}
