package dev.arak.threads;

import java.util.concurrent.locks.LockSupport;

/** How a thread waits for another. */
public final class Waiting {

    /** Waking a thread takes about this long, which is more than many solves do. */
    public static final long WATCH_NANOS = 100_000;

    private static final int CORES = Runtime.getRuntime().availableProcessors();

    private Waiting() {}

    /** Whether one of so many threads, which has waited since then, stays awake: only briefly, and on a core that no other needs. */
    static boolean watches(long sinceNanos, int threads) {
        return threads <= CORES && System.nanoTime() - sinceNanos < WATCH_NANOS;
    }

    /** Returns at once if the thread still watches, and otherwise when it is unparked or interrupted. */
    public static void pause(Object reason, long sinceNanos, int threads) {
        if (watches(sinceNanos, threads)) {
            Thread.onSpinWait();
        } else {
            LockSupport.park(reason);
        }
    }
}
