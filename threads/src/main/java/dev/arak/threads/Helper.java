package dev.arak.threads;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A daemon thread that serves one run after another. A new thread may wait milliseconds for a core, longer than many
 * runs take, so a helper stays a moment for the next run before it ends.
 */
final class Helper implements Runnable {

    private static final long STAY_NANOS = 200_000_000;
    private static final Deque<Helper> IDLE = new ArrayDeque<>();

    private static final AtomicInteger ALIVE = new AtomicInteger();

    private final Thread thread = new Thread(null, this, "arak-worker", 0, false);
    private volatile @Nullable Runnable job;

    private Helper() {
        thread.setDaemon(true);
    }

    static void start(Runnable job) {
        Helper idle = takeIdle();
        Helper helper = idle != null ? idle : new Helper();
        helper.job = job;
        if (idle != null) {
            LockSupport.unpark(helper.thread);
        } else {
            helper.thread.start();
        }
    }

    private static synchronized @Nullable Helper takeIdle() {
        return IDLE.poll();
    }

    private static synchronized void rest(Helper helper) {
        IDLE.push(helper);
    }

    private static synchronized boolean retire(Helper helper) {
        return IDLE.remove(helper);
    }

    @Override
    public void run() {
        ALIVE.incrementAndGet();
        try {
            serveAll();
        } finally {
            ALIVE.decrementAndGet();
        }
    }

    private void serveAll() {
        while (serve()) {
            rest(this);
            long since = System.nanoTime();
            while (job == null) {
                long waited = System.nanoTime() - since;
                if ((waited > STAY_NANOS || thread.isInterrupted()) && retire(this)) {
                    return;
                }
                if (Waiting.watches(since, 1 + ALIVE.get())) {
                    Thread.onSpinWait();
                } else {
                    LockSupport.parkNanos(this, STAY_NANOS - waited);
                }
            }
        }
    }

    /** Does the job, and answers whether the thread stays: not if it was told to stop. */
    private boolean serve() {
        Runnable taken = Objects.requireNonNull(job);
        job = null;
        // An interrupt from before the job was not meant for it.
        Thread.interrupted();
        taken.run();
        return !thread.isInterrupted();
    }
}
