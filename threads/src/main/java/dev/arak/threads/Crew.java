package dev.arak.threads;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** The threads that help the calling one through one run. A job reports its own failure, and throws nothing. */
public final class Crew {

    private final Thread caller = Thread.currentThread();
    private final @Nullable Executor executor;

    /** An executor's threads are not ours to interrupt, only to wait for. */
    private final List<Thread> ownAtWork = new ArrayList<>();

    private int atWork;
    private boolean dismissed;

    /** @param executor lends the threads; without one they are Arak's own */
    public Crew(@Nullable Executor executor) {
        this.executor = executor;
    }

    /** Offers a job that the run can do without, since an executor may begin it late or never. */
    public void offer(Runnable job) {
        if (executor == null) {
            assign(job);
            return;
        }
        try {
            executor.execute(() -> serve(job, false));
        } catch (RejectedExecutionException busy) {
            // The others do its share.
        }
    }

    /** Starts a job that the run depends on, so always on a thread of Arak's own. */
    public void assign(Runnable job) {
        assignment(job).run();
    }

    /** Returns what assigns a job each time that it is run, which allocates nothing while a thread is idle. */
    public Runnable assignment(Runnable job) {
        Runnable served = () -> serve(job, true);
        return () -> Helper.start(served);
    }

    /** Drops the jobs that have not begun, and waits for the others. An interrupt stays set, and ends no wait. */
    public synchronized void dismiss() {
        dismissed = true;
        boolean interrupted = false;
        while (atWork > 0) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Interrupts the jobs on Arak's own threads, and then dismisses the crew. */
    public synchronized void abort() {
        ownAtWork.forEach(Thread::interrupt);
        dismiss();
    }

    private void serve(Runnable job, boolean own) {
        // An executor may run the job on the caller's thread, which has work of its own.
        if ((own || !Thread.currentThread().equals(caller)) && enter(own)) {
            try {
                job.run();
            } finally {
                leave();
            }
        }
    }

    private synchronized boolean enter(boolean own) {
        if (dismissed) {
            return false;
        }
        atWork++;
        if (own) {
            ownAtWork.add(Thread.currentThread());
        }
        return true;
    }

    private synchronized void leave() {
        ownAtWork.remove(Thread.currentThread());
        if (--atWork == 0) {
            notifyAll();
        }
    }
}
