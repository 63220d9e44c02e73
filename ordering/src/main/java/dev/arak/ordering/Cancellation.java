package dev.arak.ordering;

import java.util.concurrent.CancellationException;

/** Tells every thread of one computation to stop, once the thread that began it is interrupted or a worker fails. */
final class Cancellation {
    private final Thread caller = Thread.currentThread();
    private volatile boolean requested;

    void request() {
        requested = true;
    }

    /** Throws if the computation is to stop. The caller's interrupt flag stays set. */
    void check() {
        if (requested || caller.isInterrupted()) {
            throw new CancellationException("the ordering was interrupted");
        }
    }

    /** Checks at every 1024th step of a loop. */
    void checkAt(int step) {
        if ((step & 1023) == 0) {
            check();
        }
    }
}
