package dev.arak.scheduler;

import dev.arak.threads.ChainClock;
import dev.arak.threads.Crew;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Runs a task graph on the calling thread, which is worker 0, and on a {@link Crew}, each from when it arrives. One
 * runner does one run at a time. On Arak's own threads and under the default policy, a later run allocates nothing.
 */
public final class Runner {
    /** The work itself. A long task calls {@link #checkCancelled()} now and then. */
    public interface Body {
        void run(int task, int worker);
    }

    private final TaskGraph graph;
    private final Machine machine;
    private final Policy policy;
    private final @Nullable Executor executor;
    private final Body body;
    private final Schedule schedule;
    private @Nullable Team team;

    /** The team at work on a graph with gates. */
    private volatile @Nullable Team gated;

    /** @param executor lends the threads of the host's other cores. A run does not wait for those that come late or never, so the policy must not tie tasks to cores. */
    public Runner(TaskGraph graph, Machine machine, Policy policy, @Nullable Executor executor, Body body) {
        this.graph = graph;
        this.machine = machine;
        this.policy = policy;
        this.executor = executor;
        this.body = body;
        schedule = new Schedule(graph.size());
    }

    /** Runs on cores alone, and no more of them than there are tasks. */
    public static Runner onCores(TaskGraph graph, int threads, @Nullable Executor executor, Body body) {
        return new Runner(graph, Machine.of(Math.min(threads, graph.size())), Policy.EARLIEST_FINISH, executor, body);
    }

    public static Schedule run(TaskGraph graph, Machine machine, Policy policy, Body body) {
        return new Runner(graph, machine, policy, null, body).run();
    }

    /** Throws {@link CancellationException} if this thread has been told to stop. */
    public static void checkCancelled() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
    }

    /**
     * Returns when all tasks are done, with a schedule that the next run overwrites. The first failure of a task stops the
     * run and is thrown here, once all threads have left the run.
     *
     * @throws CancellationException if the calling thread is interrupted; it stays so
     */
    public Schedule run() {
        return run(() -> {});
    }

    /** The same, and says when gates may be opened. */
    public Schedule run(Runnable begun) {
        if ((machine.workers() <= 1 && !graph.hasGates()) || graph.size() == 0) {
            begun.run();
            long origin = System.nanoTime();
            for (int task = 0; task < graph.size(); task++) {
                perform(task, 0, origin);
            }
            return schedule;
        }
        if (executor instanceof ChainClock clock) {
            begun.run();
            return runTimed(clock);
        }
        Team present = team != null
                ? team
                : new Team(this, new Crew(executor), graph, machine, policy, executor == null ? 0 : machine.cores());
        // A team that has failed is spent, and an executor may still owe one some threads.
        team = null;
        gated = graph.hasGates() ? present : null;
        present.run(begun);
        team = executor == null ? present : null;
        return schedule;
    }

    private Schedule runTimed(ChainClock clock) {
        long origin = System.nanoTime();
        long start = clock.now();
        long[] ends = new long[graph.size()];
        for (int task = 0; task < graph.size(); task++) {
            long ready = start;
            for (int edge = graph.predecessors.start(task); edge < graph.predecessors.start(task + 1); edge++) {
                ready = Math.max(ready, ends[graph.predecessors.item(edge)]);
            }
            clock.set(ready);
            perform(task, 0, origin);
            ends[task] = clock.now();
        }
        clock.set(Arrays.stream(ends).max().orElse(start));
        return schedule;
    }

    /** Opens one of a task's gates, from any thread. */
    public void open(int task) {
        Objects.requireNonNull(gated).open(task);
    }

    void perform(int task, int worker, long origin) {
        checkCancelled();
        long start = System.nanoTime();
        body.run(task, worker);
        schedule.record(task, worker, (start - origin) / 1e9, (System.nanoTime() - origin) / 1e9);
    }

    /** Where and when the tasks of the latest run ran. */
    public Schedule schedule() {
        return schedule;
    }
}
