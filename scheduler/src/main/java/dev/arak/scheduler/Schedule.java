package dev.arak.scheduler;

import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;

/** Where and when each task ran, in a simulation or in earnest. Times are seconds since the run began. */
public final class Schedule {
    private final int[] worker;
    private final double[] start;
    private final double[] end;
    private final IntList startOrder = new IntList();

    Schedule(int tasks) {
        worker = new int[tasks];
        start = new double[tasks];
        end = new double[tasks];
    }

    /** Plays a graph whose tasks take their predicted times. Its gates are open from the start. */
    public static Schedule simulate(TaskGraph graph, Machine machine, Policy policy) {
        return simulate(graph, graph, machine, policy);
    }

    /** Plays a graph whose tasks take the {@code actual} times, while the policy believes others. */
    public static Schedule simulate(TaskGraph believed, TaskGraph actual, Machine machine, Policy policy) {
        Schedule schedule = new Schedule(actual.size());
        Memories memories = new Memories(actual, machine);
        PriorityQueue<Integer> running = new PriorityQueue<>(Comparator.comparingDouble(schedule::end));
        double[] now = {0};
        Dispatcher dispatcher = new Dispatcher(believed, machine, policy, (task, worker) -> {
            int node = machine.nodeOf(worker);
            schedule.record(task, worker, now[0], now[0] + memories.seconds(task, node));
            schedule.startOrder.add(task);
            memories.place(task, node);
            running.add(task);
        });
        dispatcher.begin();
        for (int task = 0; believed.hasGates() && task < believed.size(); task++) {
            for (int gate = 0; gate < believed.gates(task); gate++) {
                dispatcher.open(task, 0);
            }
        }
        for (int worker = 0; worker < machine.workers(); worker++) {
            dispatcher.arrive(worker, 0);
        }
        while (!dispatcher.isDone()) {
            int task = running.remove();
            now[0] = schedule.end(task);
            dispatcher.finish(task, schedule.worker(task), now[0]);
        }
        return schedule;
    }

    void record(int task, int on, double from, double to) {
        worker[task] = on;
        start[task] = from;
        end[task] = to;
    }

    /** Of a simulation. Times cannot give it, since tasks may take none. */
    int[] startOrder() {
        return startOrder.toArray();
    }

    public int worker(int task) {
        return worker[task];
    }

    public double start(int task) {
        return start[task];
    }

    public double end(int task) {
        return end[task];
    }

    /** The seconds until the last task ends. */
    public double makespan() {
        return Arrays.stream(end).max().orElse(0);
    }
}
