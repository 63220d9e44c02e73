package dev.arak.scheduler;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** Which data each node has a copy of, and so what a task would take there.  */
final class Memories {
    private final TaskGraph graph;
    private final Machine machine;
    private final Copies[] copies;

    Memories(TaskGraph graph, Machine machine) {
        this.graph = graph;
        this.machine = machine;
        copies = new Copies[machine.nodes().size()];
        if (graph.data.lastHome >= copies.length) {
            throw new IllegalArgumentException(
                    "data has its home on node " + graph.data.lastHome + ", which the machine lacks");
        }
        for (int node = 0; node < copies.length; node++) {
            copies[node] = new Copies(machine.nodes().get(node).capacityBytes());
        }
    }

    /** The task's work, the fetching of what the node lacks, and the sending of its results to their homes. */
    double seconds(int task, int node) {
        double work = graph.workSeconds(task, machine, node);
        return isHomeOfAll(node)
                ? work
                : work
                        + graph.data.fetchSeconds(task, machine, node, copies[node])
                        + graph.storeSeconds(task, machine, node);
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
        for (Copies held : copies) {
            held.clear();
        }
    }

    /** The data that a node holds away from its home. When they exceed its capacity, the least recently used leave. */
    static final class Copies {
        static final Copies NONE = new Copies(0);

        private final double capacityBytes;
        private final Map<Integer, Double> bytesOf = new LinkedHashMap<>(16, 0.75f, true);
        private double bytes;

        Copies(double capacityBytes) {
            this.capacityBytes = capacityBytes;
        }

        boolean has(int piece) {
            return bytesOf.containsKey(piece);
        }

        void use(int piece, double size) {
            bytes += bytesOf.put(piece, size) == null ? size : 0;
            while (bytes > capacityBytes && !bytesOf.isEmpty()) {
                Iterator<Double> oldest = bytesOf.values().iterator();
                bytes -= oldest.next();
                oldest.remove();
            }
        }

        void clear() {
            bytesOf.clear();
            bytes = 0;
        }
    }
}
