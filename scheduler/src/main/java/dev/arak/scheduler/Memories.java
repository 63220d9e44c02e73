package dev.arak.scheduler;

import java.util.Arrays;
import java.util.BitSet;

/** Which data each device has been sent, and so what a task would take on a worker. Nothing is ever evicted here. */
final class Memories {
    private final TaskGraph graph;
    private final Machine machine;
    private final BitSet[] present;

    Memories(TaskGraph graph, Machine machine) {
        this.graph = graph;
        this.machine = machine;
        present = new BitSet[machine.devices().size()];
        Arrays.setAll(present, device -> new BitSet());
    }

    /** The task's work, the upload of what the worker lacks, and the download of its results. */
    double seconds(int task, int worker) {
        double work = graph.seconds(task, machine.kind(worker));
        int device = worker - machine.cores();
        if (device < 0) {
            return work;
        }
        Machine.Bus bus = machine.devices().get(device);
        return work + bus.seconds(absentBytes(task, device)) + graph.downloadSeconds(task, machine, worker);
    }

    void place(int task, int worker) {
        if (worker >= machine.cores()) {
            for (Lists data : new Lists[] {graph.reads, graph.writes}) {
                for (int index = data.start(task); index < data.start(task + 1); index++) {
                    present[worker - machine.cores()].set(data.item(index));
                }
            }
        }
    }

    private double absentBytes(int task, int device) {
        Lists data = graph.reads;
        double bytes = 0;
        for (int index = data.start(task); index < data.start(task + 1); index++) {
            bytes += present[device].get(data.item(index)) ? 0 : graph.dataBytes[data.item(index)];
        }
        return bytes;
    }
}
