package dev.arak.threads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class BackgroundTest {
    @Test
    void jobsShareDaemonThreadsThatEndWhenIdle() throws Exception {
        Set<Thread> threads = new HashSet<>();
        for (int job = 0; job < 100; job++) {
            threads.add(Background.start(null, Thread::currentThread).get());
        }
        assertThat(threads).hasSizeLessThan(50).doesNotContain(Thread.currentThread());
        for (Thread thread : threads) {
            assertThat(thread.isDaemon()).isTrue();
            thread.join(5000);
            assertThat(thread.isAlive()).isFalse();
        }
    }

    @Test
    void aFailureGoesToTheFuture() {
        IOException failure = new IOException("planted");
        Future<?> result = Background.start(() -> {
            throw failure;
        });
        assertThatThrownBy(result::get)
                .isInstanceOf(ExecutionException.class)
                .cause()
                .isSameAs(failure);
    }

    @Test
    void aCancellationInterruptsItsJobAndNoLaterOne() throws Exception {
        CompletableFuture<Thread> begun = new CompletableFuture<>();
        CompletableFuture<Boolean> stopped = new CompletableFuture<>();
        Future<?> endless = Background.start(() -> {
            begun.complete(Thread.currentThread());
            while (!Thread.currentThread().isInterrupted()) {
                LockSupport.park();
            }
            return stopped.complete(true);
        });
        begun.get();
        endless.cancel(true);
        assertThat(stopped.get()).isTrue();
        assertThat(Background.start(Thread::interrupted).get()).isFalse();
    }

    @Test
    void anExecutorLendsTheThread() throws Exception {
        Future<Thread> thread = Background.start(job -> new Thread(job, "lent").start(), Thread::currentThread);
        assertThat(thread.get(20, TimeUnit.SECONDS).getName()).isEqualTo("lent");
    }

    @Test
    void theCallerDoesAJobOnceThatTheExecutorDelaysOrRejects() throws Exception {
        AtomicInteger runs = new AtomicInteger();
        List<Runnable> queued = new ArrayList<>();
        assertThat(Background.start(queued::add, runs::incrementAndGet).get()).isEqualTo(1);
        queued.get(0).run();
        Future<Integer> rejected = Background.start(
                job -> {
                    throw new RejectedExecutionException();
                },
                runs::incrementAndGet);
        assertThat(rejected.get(0, TimeUnit.SECONDS)).isEqualTo(2);
    }
}
