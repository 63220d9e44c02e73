package dev.arak.scheduler;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/** Tasks with predicted costs, numbered so that each comes after those it waits for. Immutable. */
public final class TaskGraph {
    private final double[] seconds;
    private final int[] waitsFor;
    private final int[] successorStart;
    private final int[] successors;
    private final double[] remainingPath;

    private TaskGraph(double[] seconds, int[] predecessorStart, int[] predecessors) {
        int size = seconds.length;
        this.seconds = seconds;
        waitsFor = new int[size];
        Arrays.setAll(waitsFor, task -> predecessorStart[task + 1] - predecessorStart[task]);
        successorStart = new int[size + 1];
        for (int predecessor : predecessors) {
            successorStart[predecessor]++;
        }
        for (int task = 0; task < size; task++) {
            successorStart[task + 1] += successorStart[task];
        }
        successors = new int[predecessors.length];
        remainingPath = new double[size];
        for (int task = size - 1; task >= 0; task--) {
            remainingPath[task] += seconds[task];
            for (int edge = predecessorStart[task]; edge < predecessorStart[task + 1]; edge++) {
                int predecessor = predecessors[edge];
                successors[--successorStart[predecessor]] = task;
                remainingPath[predecessor] = Math.max(remainingPath[predecessor], remainingPath[task]);
            }
        }
    }

    public int size() {
        return seconds.length;
    }

    public double seconds(int task) {
        return seconds[task];
    }

    /** The seconds from the task's start to the end of all that waits for it, on unlimited workers: its priority. */
    public double remainingPath(int task) {
        return remainingPath[task];
    }

    public double totalSeconds() {
        return Arrays.stream(seconds).sum();
    }

    public double criticalPath() {
        return Arrays.stream(remainingPath).max().orElse(0);
    }

    /** For each task, how many it waits for; the caller may change the array. */
    int[] waitCounts() {
        return waitsFor.clone();
    }

    int successorStart(int task) {
        return successorStart[task];
    }

    int successor(int edge) {
        return successors[edge];
    }

    /** Collects tasks, each followed by what it waits for. */
    public static final class Builder {
        private final DoubleStream.Builder seconds = DoubleStream.builder();
        private final IntList predecessorStart = new IntList();
        private final IntList predecessors = new IntList();

        /** Adds a task and returns its number. */
        public int add(double cost) {
            seconds.add(cost);
            predecessorStart.add(predecessors.size());
            return predecessorStart.size() - 1;
        }

        /** Makes the latest task wait for an earlier one. */
        public void after(int earlier) {
            int latest = predecessorStart.size() - 1;
            if (earlier < 0 || earlier >= latest) {
                throw new IllegalArgumentException("task " + latest + " cannot wait for task " + earlier);
            }
            int last = predecessors.size() - 1;
            if (last < predecessorStart.get(latest) || predecessors.get(last) != earlier) {
                predecessors.add(earlier);
            }
        }

        public TaskGraph build() {
            predecessorStart.add(predecessors.size());
            return new TaskGraph(seconds.build().toArray(), predecessorStart.toArray(), predecessors.toArray());
        }
    }
}
