package dev.arak.threads;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class CrewTest {
    private final Thread caller = Thread.currentThread();
    private final Semaphore begun = new Semaphore(0);

    /** Holds a job until the caller waits for it, which the caller cannot do before it has seen the job begin. */
    private void outlastTheCaller(AtomicBoolean dismissing) {
        begun.release();
        while (!dismissing.get() || caller.getState() != Thread.State.WAITING) {
            LockSupport.parkNanos(100_000);
        }
    }

    @Test
    void dismissalWaitsForAJobThatHasBegunAndKeepsAnInterrupt() throws InterruptedException {
        Crew crew = new Crew(null);
        AtomicBoolean dismissing = new AtomicBoolean();
        AtomicBoolean done = new AtomicBoolean();
        crew.offer(() -> {
            outlastTheCaller(dismissing);
            done.set(true);
        });
        begun.acquire();
        dismissing.set(true);
        caller.interrupt();
        crew.dismiss();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(done).isTrue();
    }

    @Test
    void anAbortInterruptsOwnThreadsAndOnlyWaitsForLentOnes() throws InterruptedException {
        Crew crew = new Crew(job -> new Thread(job).start());
        AtomicBoolean dismissing = new AtomicBoolean();
        CompletableFuture<Boolean> lentWasInterrupted = new CompletableFuture<>();
        AtomicBoolean ownStopped = new AtomicBoolean();
        crew.offer(() -> {
            outlastTheCaller(dismissing);
            lentWasInterrupted.complete(Thread.interrupted());
        });
        crew.assign(() -> {
            begun.release();
            while (!Thread.currentThread().isInterrupted()) {
                LockSupport.park();
            }
            ownStopped.set(true);
        });
        begun.acquire(2);
        dismissing.set(true);
        crew.abort();
        assertThat(ownStopped).isTrue();
        assertThat(lentWasInterrupted).isCompletedWithValue(false);
    }

    @Test
    void anOfferIsDroppedIfItIsLateRejectedOrHandedBack() throws InterruptedException {
        AtomicInteger runs = new AtomicInteger();
        List<Runnable> queued = new ArrayList<>();
        Crew crew = new Crew(queued::add);
        crew.offer(runs::incrementAndGet);
        crew.dismiss();
        Thread late = new Thread(queued.get(0));
        late.start();
        late.join();
        new Crew(Runnable::run).offer(runs::incrementAndGet);
        new Crew(job -> {
                    throw new RejectedExecutionException();
                })
                .offer(runs::incrementAndGet);
        assertThat(runs).hasValue(0);
    }
}
