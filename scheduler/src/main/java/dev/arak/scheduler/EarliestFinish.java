package dev.arak.scheduler;

import java.util.Arrays;
import java.util.PriorityQueue;

/**
 * StarPU's {@code dmdas}, with one queue for each memory instead of each worker. Equal cores need no choice between
 * them, and one that is late then holds up no task that another could take.
 */
final class EarliestFinish implements Queues {
    private final TaskGraph graph;
    private final Machine machine;
    private final Memories memories;
    private final boolean devicesFirst;

    /** The host's queue, and then each device's. */
    private final Queue[] queues;

    private final double[] expectedSeconds;
    private final double[] busyUntil;

    private final class Queue {
        final int firstWorker;
        final int workers;
        final PriorityQueue<Integer> tasks = new PriorityQueue<>(graph.byPriority());
        double queuedSeconds;

        Queue(int firstWorker, int workers) {
            this.firstWorker = firstWorker;
            this.workers = workers;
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
        this.devicesFirst = devicesFirst;
        memories = new Memories(graph, machine);
        queues = new Queue[1 + machine.devices().size()];
        Arrays.setAll(
                queues,
                index -> index == 0 ? new Queue(0, machine.cores()) : new Queue(machine.cores() + index - 1, 1));
        expectedSeconds = new double[graph.size()];
        busyUntil = new double[machine.workers()];
    }

    @Override
    public void push(int task, int worker, double now) {
        Queue best = queues[0];
        if (queues.length > 1 && graph.runsOnDevices(task)) {
            double earliest = Double.POSITIVE_INFINITY;
            for (int index = devicesFirst ? 1 : 0; index < queues.length; index++) {
                double end = queues[index].delay(now) + memories.seconds(task, queues[index].firstWorker);
                if (end < earliest) {
                    earliest = end;
                    best = queues[index];
                }
            }
        }
        expectedSeconds[task] = memories.seconds(task, best.firstWorker);
        memories.place(task, best.firstWorker);
        best.queuedSeconds += expectedSeconds[task];
        best.tasks.add(task);
    }

    @Override
    public int pop(int worker, double now) {
        Queue queue = queues[Math.max(0, worker - machine.cores() + 1)];
        Integer task = queue.tasks.poll();
        busyUntil[worker] = now;
        if (task == null) {
            return NONE;
        }
        queue.queuedSeconds -= expectedSeconds[task];
        busyUntil[worker] += expectedSeconds[task];
        return task;
    }
}
