package dev.arak.scheduler;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.PriorityQueue;

/** Where and when each task runs if all take their predicted time. */
public final class Schedule {
    private final int[] worker;
    private final double[] start;
    private double makespan;

    private Schedule(int tasks) {
        worker = new int[tasks];
        start = new double[tasks];
    }

    /** Plays the graph on equal workers, by the rule that {@link Runner} follows. */
    public static Schedule simulate(TaskGraph graph, int workers) {
        Schedule schedule = new Schedule(graph.size());
        Frontier frontier = new Frontier(graph);
        Deque<Integer> idle = new ArrayDeque<>();
        for (int worker = 0; worker < workers; worker++) {
            idle.add(worker);
        }
        PriorityQueue<Integer> running =
                new PriorityQueue<>(Comparator.comparingDouble(task -> schedule.start[task] + graph.seconds(task)));
        while (!frontier.isDone()) {
            while (frontier.hasReady() && !idle.isEmpty()) {
                int task = frontier.take();
                schedule.worker[task] = idle.pop();
                schedule.start[task] = schedule.makespan;
                running.add(task);
            }
            int finished = running.remove();
            schedule.makespan = schedule.start[finished] + graph.seconds(finished);
            idle.push(schedule.worker[finished]);
            frontier.finish(finished);
        }
        return schedule;
    }

    public int worker(int task) {
        return worker[task];
    }

    public double start(int task) {
        return start[task];
    }

    /** The seconds until the last task ends. */
    public double makespan() {
        return makespan;
    }
}
