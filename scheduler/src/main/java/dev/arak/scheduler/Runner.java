package dev.arak.scheduler;

import dev.arak.threads.Crew;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Runs a task graph on the calling thread, which is worker 0, and on a {@link Crew}, each from when it arrives. */
public final class Runner {
    /** The work itself. A long task calls {@link #checkCancelled()} now and then. */
    public interface Body {
        void run(int task, int worker);
    }

    /** How long an idle worker watches for a task before it sleeps. */
    public static final long SPIN_NANOS = Crew.SPIN_NANOS;

    private final Body body;
    private final Schedule schedule;
    private final long origin = System.nanoTime();
    private final Dispatcher dispatcher;
    private final Thread[] threads;

    /** For each worker, 1 + the task that it has been handed, or 0. */
    private final AtomicIntegerArray handed;

    private volatile boolean over;
    private volatile @Nullable Throwable failure;

    private Runner(TaskGraph graph, Machine machine, Policy policy, Body body) {
        this.body = body;
        schedule = new Schedule(graph.size());
        threads = new Thread[machine.workers()];
        handed = new AtomicIntegerArray(threads.length);
        dispatcher = new Dispatcher(graph, machine, policy, this::hand);
    }

    /**
     * Returns when all tasks are done. The first failure of a task stops the run and is thrown here, once all threads
     * have left the run.
     *
     * @throws CancellationException if the calling thread is interrupted; it stays so
     */
    public static Schedule run(TaskGraph graph, Machine machine, Policy policy, Body body) {
        return run(graph, machine, policy, null, body);
    }

    /**
     * Borrows the threads of the host's other cores from an executor, if one is given. The run does not wait for those that come
     * late or never, so the policy must not tie tasks to cores.
     */
    public static Schedule run(
            TaskGraph graph, Machine machine, Policy policy, @Nullable Executor executor, Body body) {
        if (machine.workers() > 1 && graph.size() > 0) {
            return new Runner(graph, machine, policy, body).run(executor, machine.cores());
        }
        Schedule schedule = new Schedule(graph.size());
        long origin = System.nanoTime();
        for (int task = 0; task < graph.size(); task++) {
            perform(body, task, 0, schedule, origin);
        }
        return schedule;
    }

    /** Runs on cores alone, and no more of them than there are tasks. */
    public static void run(TaskGraph graph, int threads, Body body) {
        run(graph, Machine.of(Math.min(threads, graph.size())), Policy.EARLIEST_FINISH, body);
    }

    /** Throws {@link CancellationException} if this thread has been told to stop. */
    public static void checkCancelled() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
    }

    private static void perform(Body body, int task, int worker, Schedule schedule, long origin) {
        checkCancelled();
        long start = System.nanoTime();
        body.run(task, worker);
        schedule.record(task, worker, (start - origin) / 1e9, (System.nanoTime() - origin) / 1e9);
    }

    private Schedule run(@Nullable Executor executor, int cores) {
        Crew crew = new Crew(executor);
        try {
            dispatcher.begin();
            arrive(0);
            for (int index = 1; index < threads.length; index++) {
                int worker = index;
                if (worker < cores) {
                    crew.offer(() -> help(worker));
                } else {
                    crew.assign(() -> help(worker));
                }
            }
            work(0);
        } catch (RuntimeException | Error cannotStart) {
            fail(cannotStart);
        }
        Throwable thrown = failure;
        if (thrown == null) {
            return schedule;
        }
        crew.abort();
        if (thrown instanceof Error error) {
            throw error;
        }
        throw (RuntimeException) thrown;
    }

    private void help(int worker) {
        arrive(worker);
        work(worker);
    }

    private void work(int worker) {
        try {
            for (int task = await(worker); task >= 0; task = await(worker)) {
                perform(body, task, worker, schedule, origin);
                finish(task, worker);
            }
        } catch (RuntimeException | Error thrown) {
            fail(thrown);
        }
    }

    private synchronized void arrive(int worker) {
        threads[worker] = Thread.currentThread();
        dispatcher.arrive(worker, (System.nanoTime() - origin) / 1e9);
    }

    /** The worker's next task, or -1 if the run is over. */
    private int await(int worker) {
        long since = System.nanoTime();
        while (!over && handed.get(worker) == 0) {
            checkCancelled();
            if (System.nanoTime() - since < SPIN_NANOS) {
                Thread.onSpinWait();
            } else {
                LockSupport.park(this);
            }
        }
        return over ? -1 : handed.getAndSet(worker, 0) - 1;
    }

    private void hand(int task, int worker) {
        handed.set(worker, task + 1);
        wake(worker);
    }

    private void wake(int worker) {
        if (!Thread.currentThread().equals(threads[worker])) {
            LockSupport.unpark(threads[worker]);
        }
    }

    private synchronized void finish(int task, int worker) {
        dispatcher.finish(task, worker, schedule.end(task));
        if (dispatcher.isDone()) {
            end();
        }
    }

    private synchronized void fail(Throwable thrown) {
        if (!over) {
            failure = thrown;
            end();
        }
    }

    private void end() {
        over = true;
        for (int worker = 0; worker < threads.length; worker++) {
            wake(worker);
        }
    }
}
