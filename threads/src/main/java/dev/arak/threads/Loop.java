package dev.arak.threads;

import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Independent parts, which the calling thread and its helpers take in order. It waits for no helper that has not begun
 * one. One thread runs it at a time, and on Arak's own threads a run allocates nothing.
 */
public final class Loop implements Runnable {

    private final int parts;
    private final int threads;
    private final @Nullable Executor executor;
    private final IntConsumer body;
    private final Runnable help = this::help;

    private final AtomicInteger next = new AtomicInteger();
    private final AtomicInteger unfinished = new AtomicInteger();

    /** Arak's own threads that were called and have not left. One that comes late helps the next run. */
    private final AtomicInteger called = new AtomicInteger();

    private volatile Thread caller = Thread.currentThread();
    private volatile @Nullable Throwable failure;

    Loop(int parts, Workers workers, IntConsumer body) {
        this.parts = parts;
        this.body = body;
        threads = Math.min(parts, workers.threads());
        executor = workers.executor();
    }

    /**
     * Returns, or throws a part's failure, once no part is under way.
     *
     * @throws CancellationException if the calling thread is interrupted; it stays so
     */
    @Override
    public void run() {
        if (threads <= 1 || executor instanceof ChainClock) {
            runAlone(threads <= 1 ? ChainClock.NONE : ChainClock.of(executor));
            return;
        }
        caller = Thread.currentThread();
        failure = null;
        unfinished.set(parts);
        next.set(0);
        try {
            callHelpers();
        } catch (RejectedExecutionException busy) {
            // The others do its share.
        } catch (Throwable cannotStart) {
            failure = cannotStart;
        }
        work();
        await();
        Throwable thrown = failure;
        if (thrown != null) {
            throw Failures.rethrow(thrown);
        }
    }

    private void runAlone(ChainClock clock) {
        long start = clock.now();
        long end = start;
        for (int part = 0; part < parts; part++) {
            clock.set(start);
            body.accept(part);
            end = Math.max(end, clock.now());
        }
        clock.set(end);
    }

    private void callHelpers() {
        for (int absent = threads - 1 - called.get(); absent > 0 && next.get() < parts; absent--) {
            if (executor != null) {
                executor.execute(this::work);
            } else {
                called.incrementAndGet();
                Helper.start(help);
            }
        }
    }

    private void help() {
        work();
        called.decrementAndGet();
    }

    private void work() {
        for (int part = next.get(); part < parts; part = next.get()) {
            if (next.compareAndSet(part, part + 1)) {
                perform(part);
                if (unfinished.decrementAndGet() == 0 && !caller.equals(Thread.currentThread())) {
                    LockSupport.unpark(caller);
                }
            }
        }
    }

    private void perform(int part) {
        try {
            if (caller.isInterrupted()) {
                throw new CancellationException("interrupted");
            }
            if (failure == null) {
                body.accept(part);
            }
        } catch (Throwable thrown) {
            failure = failure != null ? failure : thrown;
        }
    }

    private void await() {
        boolean interrupted = false;
        for (long since = System.nanoTime(); unfinished.get() > 0; ) {
            interrupted |= Thread.interrupted();
            Waiting.pause(this, since, threads);
        }
        if (interrupted) {
            caller.interrupt();
            throw new CancellationException("interrupted");
        }
    }
}
