package dev.arak.ordering.dissection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arak.ordering.support.Cancellation;
import dev.arak.threads.Workers;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WorkPoolTest {
    private final Thread caller = Thread.currentThread();
    private final Cancellation cancellation = new Cancellation();
    private final WorkPool<Thread> pool = new WorkPool<>(new Workers(2, null), cancellation);
    private final AtomicInteger atWork = new AtomicInteger();

    @AfterEach
    void noActionOutlivesTheRun() {
        assertThat(atWork).hasValue(0);
    }

    @Test
    void aWorkersErrorReachesTheCaller() {
        OutOfMemoryError error = new OutOfMemoryError("planted");
        onBothThreads(thread -> {
            if (!thread.equals(caller)) {
                throw error;
            }
        });
        assertThatThrownBy(() -> pool.run(Thread::currentThread)).isSameAs(error);
    }

    @Test
    void anInterruptStopsABusyWorkerAndStaysSet() {
        onBothThreads(thread -> {
            if (!thread.equals(caller)) {
                caller.interrupt();
                while (true) {
                    cancellation.check();
                }
            }
        });
        try {
            assertThatThrownBy(() -> pool.run(Thread::currentThread)).isInstanceOf(CancellationException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void anActionThatNobodyTakesRunsOnTheThreadThatOfferedIt() {
        WorkPool<Thread> alone = new WorkPool<>(Workers.ONE, cancellation);
        StringBuilder log = new StringBuilder();
        alone.submit(worker -> alone.runBoth(worker, () -> log.append("here"), same -> log.append(" too")));
        alone.run(Thread::currentThread);
        assertThat(log).hasToString("here too");
    }

    private void count(Consumer<Thread> action, Thread worker) {
        atWork.incrementAndGet();
        try {
            action.accept(worker);
        } finally {
            atWork.decrementAndGet();
        }
    }

    /** The first action waits for the second to start, so the two must be on different threads. */
    private void onBothThreads(Consumer<Thread> action) {
        Semaphore started = new Semaphore(0);
        pool.submit(worker -> pool.runBoth(
                worker,
                () -> {
                    started.acquireUninterruptibly();
                    count(action, worker);
                },
                other -> {
                    started.release();
                    count(action, other);
                }));
    }
}
