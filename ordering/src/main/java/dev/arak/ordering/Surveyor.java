package dev.arak.ordering;

import java.util.Arrays;

/** Measures the {@link Coordinates} of a connected subgraph, by breadth-first search. */
final class Surveyor {
    /** The last axes give way to distances from the latest separators. */
    private static final int SEPARATOR_AXES = 4;

    private static final int UNSEEN = -1;

    private final Subgraph subgraph;
    private final Coordinates coordinates;
    private final Cancellation cancellation;
    private int[] queue = Scratch.NO_INTS;
    private int[] distance = Scratch.NO_INTS;
    /** The distance from the nearest landmark. */
    private int[] nearest = Scratch.NO_INTS;

    private int queued;

    Surveyor(Subgraph subgraph, Coordinates coordinates, Cancellation cancellation) {
        this.subgraph = subgraph;
        this.coordinates = coordinates;
        this.cancellation = cancellation;
    }

    /**
     * Records the distances from landmarks of two kinds. One is as far as can be from all earlier landmarks, so that
     * they spread. The other is as far as can be from that one alone, and so tends to be a corner.
     */
    void fromLandmarks() {
        int size = subgraph.graph.size;
        nearest = Scratch.atLeast(nearest, size);
        Arrays.fill(nearest, 0, size, Integer.MAX_VALUE);
        int outlier = size - 1; // The numbering is breadth first, so this is far from vertex 0.
        for (int axis = 0; axis < Coordinates.AXES / 2; axis++) {
            from(outlier, Coordinates.AXES - 1 - axis);
            from(queue[size - 1], axis);
            outlier = remotest();
        }
    }

    private void from(int landmark, int axis) {
        begin();
        reach(landmark, 0);
        spread(axis);
        for (int v = 0; v < subgraph.graph.size; v++) {
            nearest[v] = Math.min(nearest[v], distance[v]);
        }
    }

    /** Records the distance from a separator, whose level sets run parallel to it, on the axis of its turn. */
    void fromSeparator(Separator separator, int turn) {
        begin();
        for (int k = 0; k < separator.cutSize; k++) {
            reach(separator.cut[k], 0);
        }
        spread(Coordinates.AXES - 1 - turn % SEPARATOR_AXES);
    }

    private int remotest() {
        WeightedGraph graph = subgraph.graph;
        int best = 0;
        for (int v = 0; v < graph.size; v++) {
            // Ties go to the least degree, which favours corners.
            if (nearest[v] > nearest[best] || (nearest[v] == nearest[best] && graph.degree(v) < graph.degree(best))) {
                best = v;
            }
        }
        return best;
    }

    private void begin() {
        queue = Scratch.atLeast(queue, subgraph.graph.size);
        distance = Scratch.atLeast(distance, subgraph.graph.size);
        Arrays.fill(distance, 0, subgraph.graph.size, UNSEEN);
        queued = 0;
    }

    private void spread(int axis) {
        for (int k = 0; k < queued; k++) {
            cancellation.checkAt(k);
            expand(subgraph.graph, queue[k]);
        }
        store(axis);
    }

    private void store(int axis) {
        for (int v = 0; v < subgraph.graph.size; v++) {
            coordinates.set(subgraph.globalOf[v], axis, distance[v]);
        }
    }

    private void expand(WeightedGraph graph, int v) {
        int[] neighbours = graph.neighbours;
        int[] distances = distance;
        for (int p = graph.starts[v], end = graph.starts[v + 1]; p < end; p++) {
            int u = neighbours[p];
            if (distances[u] == UNSEEN) {
                reach(u, distances[v] + 1);
            }
        }
    }

    private void reach(int v, int steps) {
        distance[v] = steps;
        queue[queued++] = v;
    }
}
