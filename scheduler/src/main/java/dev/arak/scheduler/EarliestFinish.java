package dev.arak.scheduler;

import dev.arak.models.Device;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * StarPU's {@code dmdas}, with one queue for each memory node instead of each worker. Equal cores need no choice between
 * them, and one that is late then holds up no task that another could take.
 */
final class EarliestFinish implements Queues {
    private final TaskGraph graph;
    private final Machine machine;
    private final Memories memories;

    /** One for each node. */
    private final Queue[] queues;

    /** Where a task may go that only cores can run. */
    private final List<Queue> forCoreTasks = new ArrayList<>();

    /** Where a task may go that devices can run too. */
    private final List<Queue> forDeviceTasks = new ArrayList<>();

    private final double[] expectedSeconds;
    private final double[] busyUntil;

    private final class Queue {
        final int node;
        final int firstWorker;
        final int workers;
        final TaskHeap tasks = new TaskHeap(graph);
        double queuedSeconds;

        Queue(int node) {
            this.node = node;
            firstWorker = machine.firstWorker(node);
            workers = machine.nodes().get(node).workers();
        }

        /** When a task would start that came after all that are queued. */
        double delay(double now) {
            double soonest = Double.POSITIVE_INFINITY;
            for (int worker = firstWorker; worker < firstWorker + workers; worker++) {
                soonest = Math.min(soonest, Math.max(0, busyUntil[worker] - now));
            }
            return soonest + queuedSeconds / workers;
        }
    }

    EarliestFinish(TaskGraph graph, Machine machine, boolean devicesFirst) {
        this.graph = graph;
        this.machine = machine;
        memories = new Memories(graph, machine);
        queues = new Queue[machine.nodes().size()];
        boolean sparesCores = devicesFirst && machine.workers(Device.GPU) > 0;
        for (int index = 0; index < queues.length; index++) {
            queues[index] = new Queue(index);
            Machine.Node node = machine.nodes().get(index);
            if (node.has(Device.CPU)) {
                forCoreTasks.add(queues[index]);
            }
            if (node.has(Device.GPU) || (node.has(Device.CPU) && !sparesCores)) {
                forDeviceTasks.add(queues[index]);
            }
        }
        expectedSeconds = new double[graph.size()];
        busyUntil = new double[machine.workers()];
    }

    @Override
    public void restart() {
        memories.clear();
        Arrays.fill(busyUntil, 0);
    }

    @Override
    public void push(int task, int worker, double now) {
        Queue best = graph.node(task) >= 0
                ? queues[graph.node(task)]
                : earliest(graph.runsOnDevices(task) ? forDeviceTasks : forCoreTasks, task, now);
        expectedSeconds[task] = memories.seconds(task, best.node);
        memories.place(task, best.node);
        best.queuedSeconds += expectedSeconds[task];
        best.tasks.add(task);
    }

    private Queue earliest(List<Queue> candidates, int task, double now) {
        Queue best = candidates.get(0);
        if (candidates.size() > 1) {
            double earliest = Double.POSITIVE_INFINITY;
            for (Queue queue : candidates) {
                double end = queue.delay(now) + memories.seconds(task, queue.node);
                if (end < earliest) {
                    earliest = end;
                    best = queue;
                }
            }
        }
        return best;
    }

    @Override
    public int pop(int worker, double now) {
        Queue queue = queues[machine.nodeOf(worker)];
        int task = queue.tasks.poll();
        busyUntil[worker] = now;
        if (task == NONE) {
            return NONE;
        }
        queue.queuedSeconds -= expectedSeconds[task];
        busyUntil[worker] += expectedSeconds[task];
        return task;
    }
}
