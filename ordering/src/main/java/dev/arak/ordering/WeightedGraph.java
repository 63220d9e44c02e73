package dev.arak.ordering;

/** A graph laid out like {@link Graph}, with vertex weights, in arrays that may be longer than it and are reused. */
final class WeightedGraph {
    int size;
    int totalWeight;
    int[] starts = Scratch.NO_INTS;
    int[] neighbours = Scratch.NO_INTS;
    /** How many vertices of the caller's graph each vertex stands for. */
    int[] weights = Scratch.NO_INTS;

    /** Makes room for another graph, and forgets this one. */
    void reserve(int vertices, int arcs) {
        starts = Scratch.atLeast(starts, vertices + 1);
        weights = Scratch.atLeast(weights, vertices);
        neighbours = Scratch.atLeast(neighbours, arcs);
    }

    int degree(int v) {
        return starts[v + 1] - starts[v];
    }

    /** Twice the number of edges. */
    int arcs() {
        return starts[size];
    }
}
