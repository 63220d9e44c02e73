package dev.arak.scheduler;

import dev.arak.threads.Crew;
import dev.arak.threads.Failures;
import dev.arak.threads.Waiting;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The threads of a {@link Runner}. One that has not left when the next run begins stays for it. */
final class Team {
    private final Runner runner;
    private final Crew crew;
    private final Dispatcher dispatcher;

    /** What calls a thread to each seat, and whether one has been called and has not left yet. */
    private final Runnable[] calls;

    private final boolean[] called;
    private final boolean[] toCall;
    private final @Nullable Thread[] seated;

    /** For each worker, 1 + the task that it has been handed, or 0. */
    private final AtomicIntegerArray handed;

    /** For each worker, 1 + the task that it has finished and the dispatcher does not know of, or 0. */
    private final AtomicIntegerArray finished;

    private final AtomicInteger reports = new AtomicInteger();

    /** The worker that is taking reports, or -1; and for each worker, those that it has handed a task and is yet to wake. */
    private int combiner = -1;

    private final IntList[] toWake;

    private long origin;
    private volatile boolean over;
    private volatile @Nullable Throwable failure;

    /** @param lent the workers before this one are the crew's executor's to give */
    Team(Runner runner, Crew crew, TaskGraph graph, Machine machine, Policy policy, int lent) {
        this.runner = runner;
        this.crew = crew;
        seated = new Thread[machine.workers()];
        called = new boolean[seated.length];
        toCall = new boolean[seated.length];
        calls = new Runnable[seated.length];
        Arrays.setAll(
                calls,
                worker -> worker < lent ? () -> crew.offer(() -> help(worker)) : crew.assignment(() -> help(worker)));
        handed = new AtomicIntegerArray(seated.length);
        toWake = new IntList[seated.length];
        Arrays.setAll(toWake, worker -> new IntList());
        finished = new AtomicIntegerArray(seated.length);
        dispatcher = new Dispatcher(graph, machine, policy, this::hand);
    }

    void run(Runnable begun) {
        try {
            begin();
            begun.run();
            for (int worker = 1; worker < calls.length; worker++) {
                if (toCall[worker]) {
                    calls[worker].run();
                }
            }
            work(0);
        } catch (Throwable cannotStart) {
            fail(cannotStart);
        }
        Throwable thrown = failure;
        if (thrown != null) {
            crew.abort();
            throw Failures.rethrow(thrown);
        }
    }

    private synchronized void begin() {
        origin = System.nanoTime();
        over = false;
        combiner = -1;
        dispatcher.begin();
        arrive(0);
        for (int worker = 1; worker < seated.length; worker++) {
            toCall[worker] = !called[worker];
            called[worker] = true;
            if (seated[worker] != null) {
                dispatcher.arrive(worker, 0);
            }
        }
    }

    private void help(int worker) {
        arrive(worker);
        do {
            work(worker);
        } while (!leaves(worker));
    }

    private synchronized void arrive(int worker) {
        seated[worker] = Thread.currentThread();
        dispatcher.arrive(worker, (System.nanoTime() - origin) / 1e9);
    }

    private synchronized boolean leaves(int worker) {
        if (over) {
            seated[worker] = null;
            called[worker] = false;
        }
        return over;
    }

    private void work(int worker) {
        try {
            for (int task = await(worker); task >= 0; task = await(worker)) {
                runner.perform(task, worker, origin);
                report(task, worker);
            }
        } catch (Throwable thrown) {
            fail(thrown);
        }
    }

    /** The worker's next task, or -1 if the run is over. */
    private int await(int worker) {
        long since = System.nanoTime();
        while (!over && handed.get(worker) == 0) {
            Runner.checkCancelled();
            Waiting.pause(this, since, seated.length);
        }
        return over ? -1 : handed.getAndSet(worker, 0) - 1;
    }

    private void hand(int task, int worker) {
        handed.set(worker, task + 1);
        if (combiner < 0) {
            wake(worker);
        } else {
            toWake[combiner].add(worker);
        }
    }

    private void wake(int worker) {
        if (!Thread.currentThread().equals(seated[worker])) {
            LockSupport.unpark(seated[worker]);
        }
    }

    /** Workers do not queue for the dispatcher: the one that has it takes in the others' reports too (flat combining). */
    private void report(int task, int worker) {
        finished.set(worker, task + 1);
        if (reports.getAndIncrement() == 0) {
            for (int taken = 1; taken > 0; taken = reports.addAndGet(-taken)) {
                takeReports(worker);
            }
            // Waking is slow, and may cost this thread its core, so it comes when the dispatcher is free again.
            IntList sleepers = toWake[worker];
            for (int k = 0; k < sleepers.size(); k++) {
                wake(sleepers.get(k));
            }
            sleepers.clear();
        }
    }

    private synchronized void takeReports(int taker) {
        combiner = taker;
        for (int worker = 0; worker < seated.length; worker++) {
            int task = finished.get(worker) - 1;
            if (task >= 0) {
                finished.set(worker, 0);
                dispatcher.finish(task, worker, runner.schedule().end(task));
                if (dispatcher.isDone()) {
                    end();
                }
            }
        }
        combiner = -1;
    }

    synchronized void open(int task) {
        if (!over) {
            dispatcher.open(task, (System.nanoTime() - origin) / 1e9);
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
        for (int worker = 0; worker < seated.length; worker++) {
            wake(worker);
        }
    }
}
