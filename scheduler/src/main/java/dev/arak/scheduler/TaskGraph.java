package dev.arak.scheduler;

import dev.arak.models.Device;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Tasks with a predicted cost on each kind of device, numbered so that each comes after those it waits for. A task may
 * name the data that it reads and makes. Data never changes once made, and its home node always has it. Immutable.
 */
public final class TaskGraph {
    final Lists predecessors;
    final Lists successors;
    final Data data;
    private final Ties ties;

    private final double[] cpuSeconds;
    private final double[] gpuSeconds;
    private final double[] remainingPath;
    private final double[] urgency;

    private TaskGraph(double[] cpuSeconds, double[] gpuSeconds, Lists predecessors, Data data, Ties ties) {
        this.ties = ties;
        this.cpuSeconds = cpuSeconds;
        this.gpuSeconds = gpuSeconds;
        this.predecessors = predecessors;
        this.data = data;
        successors = predecessors.inverse();
        remainingPath = new double[size()];
        for (int task = size() - 1; task >= 0; task--) {
            remainingPath[task] += leastSeconds(task) + ties.lags.getOrDefault(task, 0.0);
            for (int edge = predecessors.start(task); edge < predecessors.start(task + 1); edge++) {
                int earlier = predecessors.item(edge);
                remainingPath[earlier] = Math.max(remainingPath[earlier], remainingPath[task]);
            }
        }
        urgency = ties.urgencies.isEmpty() ? remainingPath : remainingPath.clone();
        ties.urgencies.forEach((task, given) -> urgency[task] = given);
    }

    /** What ties a few of the tasks to a node, or to events outside the graph. */
    private static final class Ties {
        final Map<Integer, Integer> nodes = new HashMap<>();
        final Map<Integer, Integer> gates = new HashMap<>();
        final Map<Integer, Double> lags = new HashMap<>();
        final Map<Integer, Double> urgencies = new HashMap<>();
    }

    /** The node that a task is bound to, or -1. */
    int node(int task) {
        return ties.nodes.isEmpty() ? -1 : ties.nodes.getOrDefault(task, -1);
    }

    boolean hasGates() {
        return !ties.gates.isEmpty();
    }

    /** The tasks and the gates that a task waits for. */
    int waits(int task) {
        return predecessors.start(task + 1) - predecessors.start(task) + gates(task);
    }

    int gates(int task) {
        return hasGates() ? ties.gates.getOrDefault(task, 0) : 0;
    }

    /** The tasks that one waits for. */
    public IntStream predecessors(int task) {
        return IntStream.range(predecessors.start(task), predecessors.start(task + 1))
                .map(predecessors::item);
    }

    public int size() {
        return cpuSeconds.length;
    }

    /** Infinite if the device cannot run the task. */
    public double seconds(int task, Device device) {
        return device == Device.CPU ? cpuSeconds[task] : gpuSeconds[task];
    }

    /** What it takes a worker, beyond a task's work, to send the results to their homes. */
    public double downloadSeconds(int task, Machine machine, int worker) {
        return storeSeconds(task, machine, machine.nodeOf(worker));
    }

    double workSeconds(int task, Machine machine, int node) {
        return seconds(task, machine.nodes().get(node).kind())
                * machine.nodes().get(node).slowness();
    }

    /** A device that makes several pieces sends each while it works on the next. */
    double storeSeconds(int task, Machine machine, int node) {
        double sending = data.storeSeconds(task, machine, node);
        return machine.nodes().get(node).kind() == Device.GPU && data.results(task) > 1
                ? Math.max(sending / data.results(task), sending - workSeconds(task, machine, node))
                : sending;
    }

    boolean runsOnDevices(int task) {
        return Double.isFinite(gpuSeconds[task]);
    }

    private double leastSeconds(int task) {
        return Math.min(cpuSeconds[task], gpuSeconds[task]);
    }

    /** The path of work ahead of a task, unless it was given another urgency. */
    public double urgency(int task) {
        return urgency[task];
    }

    boolean goesBefore(int one, int other) {
        return urgency[one] != urgency[other] ? urgency[one] > urgency[other] : one < other;
    }

    /** The seconds on one core. */
    public double totalSeconds() {
        return Arrays.stream(cpuSeconds).sum();
    }

    /** The seconds on unlimited workers, with free transfers. */
    public double criticalPath() {
        return Arrays.stream(remainingPath).max().orElse(0);
    }

    /**
     * No schedule is shorter: the critical path, or the time in which the workers could share the work if tasks were
     * divisible and independent. For that, the devices take the tasks that they speed up most.
     */
    public double lowerBound(Machine machine) {
        int devices = machine.workers(Device.GPU);
        int allCores = machine.workers(Device.CPU);
        double cores = totalSeconds() / allCores;
        double device = 0;
        int[] bySpeedUp = IntStream.range(0, devices == 0 ? 0 : size())
                .filter(task -> runsOnDevices(task) && cpuSeconds[task] > 0)
                .boxed()
                .sorted(Comparator.comparingDouble(task -> gpuSeconds[task] / cpuSeconds[task]))
                .mapToInt(task -> task)
                .toArray();
        for (int task : bySpeedUp) {
            double relief = cpuSeconds[task] / allCores;
            double load = gpuSeconds[task] / devices;
            double share = Math.max(0, Math.min(1, (cores - device) / (relief + load)));
            cores -= share * relief;
            device += share * load;
        }
        return Math.max(cores, criticalPath());
    }

    /** The same graph with each cost times a random factor within 1 ± amplitude. */
    public TaskGraph perturbed(double amplitude, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[][] costs = {cpuSeconds.clone(), gpuSeconds.clone()};
        for (double[] seconds : costs) {
            Arrays.setAll(seconds, task -> seconds[task] * (1 + amplitude * (1 - 2 * random.nextDouble())));
        }
        return new TaskGraph(costs[0], costs[1], predecessors, data, ties);
    }

    /** Collects tasks, each followed by what it waits for, reads and writes. */
    public static final class Builder {
        private final DoubleStream.Builder cpuSeconds = DoubleStream.builder();
        private final DoubleStream.Builder gpuSeconds = DoubleStream.builder();
        private final DoubleStream.Builder dataBytes = DoubleStream.builder();
        private final IntList homes = new IntList();
        private final Lists.Builder predecessors = new Lists.Builder();
        private final Lists.Builder reads = new Lists.Builder();
        private final Lists.Builder writes = new Lists.Builder();
        private final Ties ties = new Ties();
        private int tasks;

        /** Adds a task that only cores can run, and returns its number. */
        public int add(double seconds) {
            return add(seconds, Double.POSITIVE_INFINITY);
        }

        public int add(double onCore, double onDevice) {
            if (!(onCore >= 0 && Double.isFinite(onCore) && onDevice >= 0)) {
                throw new IllegalArgumentException(
                        "a task cannot take " + onCore + " s on a core and " + onDevice + " s on a device");
            }
            cpuSeconds.add(onCore);
            gpuSeconds.add(onDevice);
            predecessors.open();
            reads.open();
            writes.open();
            return tasks++;
        }

        /** Makes the latest task wait for an earlier one. */
        public void after(int earlier) {
            if (earlier < 0 || earlier >= tasks - 1) {
                throw new IllegalArgumentException("task " + (tasks - 1) + " cannot wait for task " + earlier);
            }
            predecessors.add(earlier);
        }

        /** Lets only the workers of one node run the latest task. */
        public void bind(int node) {
            ties.nodes.put(tasks - 1, node);
        }

        /** Makes the latest task wait for one more call of {@link Runner#open}. */
        public void gate() {
            ties.gates.merge(tasks - 1, 1, Integer::sum);
        }

        /** The latest task is followed by so much work outside the graph, which makes those before it more urgent. */
        public void lag(double seconds) {
            ties.lags.put(tasks - 1, seconds);
        }

        /** The latest task is as urgent as it is in another graph, by which its worker chooses. */
        public void urgency(double seconds) {
            ties.urgencies.put(tasks - 1, seconds);
        }

        /** Declares a piece of data whose home is the host, and returns its number. */
        public int data(double bytes) {
            return data(bytes, Machine.HOST);
        }

        /** Declares a piece of data whose home is the given node of the machine, and returns its number. */
        public int data(double bytes, int home) {
            if (home < 0) {
                throw new IllegalArgumentException("data cannot have its home on node " + home);
            }
            dataBytes.add(bytes);
            homes.add(home);
            return homes.size() - 1;
        }

        /** The latest task needs this data in its worker's memory. Another node fetches it from its home, once. */
        public void reads(int piece) {
            reads.add(piece);
        }

        /** The latest task makes this data. Another node sends it to its home, and keeps a copy. */
        public void writes(int piece) {
            writes.add(piece);
        }

        public TaskGraph build() {
            return new TaskGraph(
                    cpuSeconds.build().toArray(),
                    gpuSeconds.build().toArray(),
                    predecessors.build(),
                    new Data(dataBytes.build().toArray(), homes.toArray(), reads.build(), writes.build()),
                    ties);
        }
    }
}
