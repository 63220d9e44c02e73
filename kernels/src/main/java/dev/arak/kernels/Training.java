package dev.arak.kernels;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Gets some kernels' vector loops compiled, once their plain loops have taken long enough to make that worth it. The thread
 * that calls one runs them on a few zeros until the JVM finds them hot, and then now and again, until they allocate
 * nothing and keep up with the plain ones. In a JVM that cannot compile them they never do, and the plain loops stay.
 */
public abstract class Training {
    /** Work counts in about the time that plain loops take for one column of a sliver: 5 ns. */
    private static final int WORK_BETWEEN_TRIALS = 100_000;

    /** The first training waits for so many times that work. After it, the Vector API is loaded and the others come cheap. */
    private static final int FIRST_WAITS = 100;

    /** HotSpot compiles a method fully after 5,000 calls, or when it is busy after several times as many. */
    private static final int CALLS_IN_A_LESSON = 256;

    private static final int FIRST_LESSONS = 30;

    /** Later lessons take no more than one part in so many of the time. A busy compiler drops requests, so they may be needed for long. */
    private static final int AGE_PER_LESSON_TIME = 12;

    private static final int LESSONS_AT_ONCE = 16;
    private static final long MOST_LESSON_NANOS = 2_000_000_000;

    private static final int CALLS_IN_A_TRIAL = 6;

    private static final int DEEPEST = 16;

    /** Loops that emulate their vectors are far slower than this, beside plain ones, and compiled ones never. */
    private static final int SLOWEST_COMPILED = 2;

    /** However many threads work, trials are this far apart, and at least a 500th of the time that all have gone on for. */
    private static final long NANOS_BETWEEN_TRIALS = 200_000;

    private static final int PAUSES_IN_AGE = 500;

    /** At this age, and at each double of it, loops that are still not compiled get new fences. */
    private static final long FIRST_RENEWAL_NANOS = 400_000_000;

    private static final long LONGEST_WAIT_NANOS = 5_000_000_000L;

    /** These are read and written with no lock. A stale value costs a few more calls of the plain loops. */
    private static boolean anyDone;

    private boolean done;
    private int workToNextTrial = WORK_BETWEEN_TRIALS;
    private int waits;
    private int trials;
    private int lessons;
    private long lessonNanos;
    private long nextRenewal = FIRST_RENEWAL_NANOS;
    private long firstTrial;
    private long nextTrial;
    /** Those of its vector loops. */
    final List<Fence> fences = new CopyOnWriteArrayList<>();

    private final ReentrantLock trainer = new ReentrantLock();

    private static final class Loaded {
        static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    }

    /**
     * Calls the kernels on zeros.
     *
     * @param depth how long its loop is, from 0 to 16
     * @param call counts the calls, for a kernel with branches to take
     */
    protected abstract void exercise(boolean vectors, int depth, int call);

    /** Whether the vector loops are to do a call. If not, its work counts towards their training. */
    public final boolean isDone(int work) {
        if (!done && (workToNextTrial -= work + 1) < 0) {
            takeTurn();
        }
        return done;
    }

    /** A long call counts for several turns. */
    private void takeTurn() {
        int turns = Math.min(FIRST_LESSONS, 1 - workToNextTrial / WORK_BETWEEN_TRIALS);
        for (int turn = 0; turn < turns; turn++) {
            if ((waits++ >= FIRST_WAITS || anyDone) && VectorSupport.available()) {
                train();
            }
        }
        workToNextTrial = WORK_BETWEEN_TRIALS;
    }

    /** Returns when the loops are compiled, or seem never to be, or the thread is interrupted. */
    public static void complete(List<? extends Training> kernels) {
        for (long start = System.nanoTime(); System.nanoTime() - start < LONGEST_WAIT_NANOS; ) {
            boolean all = true;
            for (Training kernel : kernels) {
                if (Thread.currentThread().isInterrupted()) {
                    return;
                }
                kernel.train();
                all &= kernel.done;
            }
            if (all) {
                return;
            }
            LockSupport.parkNanos(2_000_000);
        }
    }

    private void train() {
        if (!done && (trials < FIRST_LESSONS || System.nanoTime() - nextTrial > 0) && trainer.tryLock()) {
            try {
                firstTrial = trials == 0 ? System.nanoTime() : firstTrial;
                if (trials++ < FIRST_LESSONS) {
                    teach();
                }
                for (int k = 0;
                        k < LESSONS_AT_ONCE
                                && trials > FIRST_LESSONS
                                && lessonNanos < MOST_LESSON_NANOS
                                && AGE_PER_LESSON_TIME * lessonNanos <= System.nanoTime() - firstTrial;
                        k++) {
                    long start = System.nanoTime();
                    teach();
                    lessonNanos += System.nanoTime() - start;
                }
                // Thrice, since a pause in the plain loops can flatter the others.
                int passed = 0;
                while (passed < 3 && keepsUp()) {
                    passed++;
                }
                done = passed == 3;
                anyDone |= done;
                long now = System.nanoTime();
                if (!done && now - firstTrial > nextRenewal) {
                    nextRenewal = 2 * (now - firstTrial);
                    for (Fence fence : fences) {
                        fence.renew();
                    }
                }
                nextTrial = now + Math.max(NANOS_BETWEEN_TRIALS, (now - firstTrial) / PAUSES_IN_AGE);
            } finally {
                trainer.unlock();
            }
        }
    }

    /** Where the JVM does not count a thread's bytes, as for a virtual one, the time alone decides. */
    private boolean keepsUp() {
        long bytes = Loaded.THREADS.getCurrentThreadAllocatedBytes();
        for (int call = 0; call < CALLS_IN_A_TRIAL; call++) {
            exercise(true, 1, call);
            if (Loaded.THREADS.getCurrentThreadAllocatedBytes() != bytes) {
                return false;
            }
        }
        return nanosOf(true) <= SLOWEST_COMPILED * nanosOf(false);
    }

    /** Most calls are empty, so that they count but make little garbage. */
    private void teach() {
        lessons++;
        for (int call = 0; call < CALLS_IN_A_LESSON; call++) {
            exercise(true, call == lessons % 128 ? DEEPEST : call % 85 == 1 ? 1 : 0, call);
        }
    }

    private long nanosOf(boolean vectors) {
        long start = System.nanoTime();
        for (int call = 0; call < CALLS_IN_A_TRIAL; call++) {
            exercise(vectors, 1, call);
        }
        return System.nanoTime() - start;
    }
}
