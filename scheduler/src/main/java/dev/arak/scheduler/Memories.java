package dev.arak.scheduler;

import java.util.BitSet;

/** Which data each node has a copy of, and so what a task would take there. Nothing is ever evicted here. */
final class Memories {
    private final TaskGraph graph;
    private final Machine machine;
    private final BitSet[] copies;

    Memories(TaskGraph graph, Machine machine) {
        this.graph = graph;
        this.machine = machine;
        copies = new BitSet[machine.nodes().size()];
        if (graph.data.lastHome >= copies.length) {
            throw new IllegalArgumentException(
                    "data has its home on node " + graph.data.lastHome + ", which the machine lacks");
        }
        for (int node = 0; node < copies.length; node++) {
            copies[node] = new BitSet();
        }
    }

    /** The task's work, the fetching of what the node lacks, and the sending of its results to their homes. */
    double seconds(int task, int node) {
        double work = graph.seconds(task, machine.nodes().get(node).kind());
        if (isHomeOfAll(node)) {
            return work;
        }
        return work
                + graph.data.fetchSeconds(task, machine, node, copies[node])
                + graph.data.storeSeconds(task, machine, node);
    }

    void place(int task, int node) {
        if (!isHomeOfAll(node)) {
            graph.data.keep(task, copies[node]);
        }
    }

    private boolean isHomeOfAll(int node) {
        return node == Machine.HOST && graph.data.lastHome == Machine.HOST;
    }

    void clear() {
        for (BitSet held : copies) {
            held.clear();
        }
    }
}
