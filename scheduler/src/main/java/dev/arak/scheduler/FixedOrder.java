package dev.arak.scheduler;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.List;
import java.util.Queue;
import java.util.stream.Stream;

/** Replays a schedule: a worker waits for its next task even if others are ready. */
final class FixedOrder implements Queues {
    private final List<Queue<Integer>> tasksOf;
    private final BitSet ready = new BitSet();

    FixedOrder(Schedule schedule, Machine machine) {
        tasksOf = Stream.<Queue<Integer>>generate(ArrayDeque::new)
                .limit(machine.workers())
                .toList();
        for (int task : schedule.startOrder()) {
            tasksOf.get(schedule.worker(task)).add(task);
        }
    }

    @Override
    public void push(int task, int worker, double now) {
        ready.set(task);
    }

    @Override
    public int pop(int worker, double now) {
        Integer next = tasksOf.get(worker).peek();
        return next != null && ready.get(next) ? tasksOf.get(worker).remove() : NONE;
    }
}
