package dev.arak.ordering.graph;

import dev.arak.ordering.support.WorkArrays;

/** A graph laid out like {@link Graph}, with vertex weights, in arrays that may be longer than it and are reused. */
public final class WeightedGraph {
    public int size;
    public int totalWeight;
    public int[] starts = WorkArrays.NO_INTS;
    public int[] neighbours = WorkArrays.NO_INTS;
    /** How many vertices of the caller's graph each vertex stands for. */
    public int[] weights = WorkArrays.NO_INTS;

    /** Makes room for another graph, and forgets this one. */
    public void reserve(int vertices, int arcs) {
        starts = WorkArrays.atLeast(starts, vertices + 1);
        weights = WorkArrays.atLeast(weights, vertices);
        neighbours = WorkArrays.atLeast(neighbours, arcs);
    }

    public int degree(int v) {
        return starts[v + 1] - starts[v];
    }

    /** Twice the number of edges. */
    public int arcs() {
        return starts[size];
    }
}
