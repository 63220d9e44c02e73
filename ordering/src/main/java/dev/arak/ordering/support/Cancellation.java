package dev.arak.ordering.support;

import java.util.concurrent.CancellationException;

/** Tells every thread of one computation to stop, once the thread that began it is interrupted or a worker fails. */
public final class Cancellation {
    private final Thread caller = Thread.currentThread();
    private volatile boolean requested;

    public void request() {
        requested = true;
    }

    /** Throws if the computation is to stop. The caller's interrupt flag stays set. */
    public void check() {
        if (requested || caller.isInterrupted()) {
            throw new CancellationException("the ordering was interrupted");
        }
    }

    /** Checks at every 1024th step of a loop. */
    public void checkAt(int step) {
        if ((step & 1023) == 0) {
            check();
        }
    }
}
