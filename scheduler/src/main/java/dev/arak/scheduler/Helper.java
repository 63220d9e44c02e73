package dev.arak.scheduler;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A daemon thread that serves one run after another. A new thread may wait milliseconds for a core, longer than many
 * runs take, so a helper stays a moment for the next run before it ends.
 */
final class Helper implements Runnable {
    private static final long STAY_NANOS = 200_000_000;
    private static final Deque<Helper> IDLE = new ConcurrentLinkedDeque<>();

    private final Thread thread = new Thread(null, this, "arak-worker", 0, false);
    private volatile @Nullable BooleanSupplier job;

    private Helper() {
        thread.setDaemon(true);
    }

    /** Has a helper do a job, which answers whether its thread may serve again. */
    static Thread start(BooleanSupplier job) {
        Helper idle = IDLE.poll();
        Helper helper = idle != null ? idle : new Helper();
        helper.job = job;
        if (idle != null) {
            LockSupport.unpark(helper.thread);
        } else {
            helper.thread.start();
        }
        return helper.thread;
    }

    @Override
    public void run() {
        while (serve()) {
            IDLE.push(this);
            long since = System.nanoTime();
            while (job == null) {
                long waited = System.nanoTime() - since;
                if ((waited > STAY_NANOS || thread.isInterrupted()) && IDLE.remove(this)) {
                    return;
                }
                if (waited < Runner.SPIN_NANOS) {
                    Thread.onSpinWait();
                } else {
                    LockSupport.parkNanos(this, STAY_NANOS - waited);
                }
            }
        }
    }

    private boolean serve() {
        BooleanSupplier taken = job;
        job = null;
        return taken != null && taken.getAsBoolean();
    }
}
