package dev.arak.ordering.dissection;

import dev.arak.ordering.support.Cancellation;
import dev.arak.threads.ChainClock;
import dev.arak.threads.Crew;
import dev.arak.threads.Failures;
import dev.arak.threads.Workers;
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
    private final @Nullable Executor executor;
    private final ChainClock clock;
    private final Cancellation cancellation;
    /** Last in, first out: a piece's children are taken while its vertices are still in the cache. */
    private final Deque<Task<W>> waiting = new ArrayDeque<>();

    private int unfinished;
    private long latestEnd;
    private @Nullable Throwable failure;

    private static final class Task<W> {
        final Consumer<W> action;
        final long submitted;
        boolean isAwaited;
        boolean done;

        Task(Consumer<W> action, long submitted) {
            this.action = action;
            this.submitted = submitted;
        }
    }

    WorkPool(Workers workers, Cancellation cancellation) {
        threads = workers.threads();
        executor = workers.executor();
        clock = ChainClock.of(executor);
        latestEnd = clock.now();
        this.cancellation = cancellation;
    }

    int threads() {
        return threads;
    }

    void submit(Consumer<W> action) {
        push(new Task<>(action, clock.now()));
    }

    /** Within a task, runs two independent actions, the second on another thread if one has nothing to do. */
    void runBoth(W worker, Runnable here, Consumer<W> anywhere) {
        Task<W> task = new Task<>(anywhere, clock.now());
        boolean offered = offer(task);
        here.run();
        if (!offered || withdraw(task)) {
            long end = clock.now();
            clock.set(task.submitted);
            anywhere.accept(worker);
            clock.set(Math.max(end, clock.now()));
        } else {
            await(task);
        }
    }

    /** Returns, or throws the first failure, once every thread has left the work.  */
    void run(Supplier<W> workers) {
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
        clock.set(latestEnd);
        rethrowFailure();
    }

    private void work(Supplier<W> workers) {
        try {
            W worker = workers.get();
            for (Task<W> task = take(); task != null; task = take()) {
                clock.set(task.submitted);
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
        task.isAwaited = true;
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
        latestEnd = Math.max(latestEnd, clock.now());
        if (--unfinished == 0 || task.isAwaited) {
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
        if (failure != null) {
            throw Failures.rethrow(failure);
        }
    }
}
