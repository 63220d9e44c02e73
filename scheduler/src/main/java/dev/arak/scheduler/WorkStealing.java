package dev.arak.scheduler;

import dev.arak.models.Device;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** A worker takes the newest of its own tasks, or else the oldest of the next worker that has one it can run. */
final class WorkStealing implements Queues {
    private final TaskGraph graph;
    private final Machine machine;
    private final List<Deque<Integer>> tasksOf;

    WorkStealing(TaskGraph graph, Machine machine) {
        this.graph = graph;
        this.machine = machine;
        tasksOf = Stream.<Deque<Integer>>generate(ArrayDeque::new)
                .limit(machine.workers())
                .toList();
    }

    @Override
    public void push(int task, int worker, double now) {
        tasksOf.get(worker).addLast(task);
    }

    @Override
    public int pop(int worker, double now) {
        for (int distance = 0; distance < tasksOf.size(); distance++) {
            Deque<Integer> victim = tasksOf.get((worker + distance) % tasksOf.size());
            for (Iterator<Integer> tasks = distance == 0 ? victim.descendingIterator() : victim.iterator();
                    tasks.hasNext(); ) {
                int task = tasks.next();
                if (mayRun(machine.nodeOf(worker), task)) {
                    tasks.remove();
                    return task;
                }
            }
        }
        return NONE;
    }

    private boolean mayRun(int index, int task) {
        Machine.Node node = machine.nodes().get(index);
        return graph.node(task) >= 0
                ? graph.node(task) == index
                : node.has(Device.CPU) || (node.has(Device.GPU) && graph.runsOnDevices(task));
    }
}
