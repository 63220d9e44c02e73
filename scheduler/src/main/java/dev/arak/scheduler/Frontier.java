package dev.arak.scheduler;

import java.util.PriorityQueue;

/** The tasks that may start, the one with the longest remaining path first. Simulation and real runs share it. */
final class Frontier {
    private final TaskGraph graph;
    private final int[] waiting;
    private final PriorityQueue<Integer> ready;
    private int unfinished;

    Frontier(TaskGraph graph) {
        this.graph = graph;
        waiting = graph.waitCounts();
        unfinished = graph.size();
        ready = new PriorityQueue<>((one, other) -> {
            int byPath = Double.compare(graph.remainingPath(other), graph.remainingPath(one));
            return byPath != 0 ? byPath : one.compareTo(other);
        });
        for (int task = 0; task < graph.size(); task++) {
            if (waiting[task] == 0) {
                ready.add(task);
            }
        }
    }

    boolean hasReady() {
        return !ready.isEmpty();
    }

    int take() {
        return ready.remove();
    }

    void finish(int task) {
        unfinished--;
        for (int edge = graph.successorStart(task); edge < graph.successorStart(task + 1); edge++) {
            if (--waiting[graph.successor(edge)] == 0) {
                ready.add(graph.successor(edge));
            }
        }
    }

    boolean isDone() {
        return unfinished == 0;
    }
}
