package dev.arak.scheduler;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** Replays a schedule: a worker waits for its next task even if others are ready. */
final class FixedOrder implements Queues {
    private final List<IntList> tasksOf;
    private final int[] started;
    private final BitSet ready = new BitSet();

    FixedOrder(Schedule schedule, Machine machine) {
        tasksOf = Stream.generate(IntList::new).limit(machine.workers()).toList();
        started = new int[machine.workers()];
        for (int task : schedule.startOrder()) {
            tasksOf.get(schedule.worker(task)).add(task);
        }
    }

    @Override
    public void restart() {
        Arrays.fill(started, 0);
        ready.clear();
    }

    @Override
    public void push(int task, int worker, double now) {
        ready.set(task);
    }

    @Override
    public int pop(int worker, double now) {
        IntList own = tasksOf.get(worker);
        return started[worker] < own.size() && ready.get(own.get(started[worker])) ? own.get(started[worker]++) : NONE;
    }
}
