package dev.arak.ordering;

/**
 * The order under construction, and its inverse. Each piece of the dissection owns a range of places and permutes only
 * that. Its other neighbours lie in separators that are already placed, so pieces need no locks.
 */
final class Arrangement {
    final WeightedGraph graph;
    /** Whether the graph is known to be connected and numbered breadth first. */
    final boolean isOneSweep;

    final int[] order;
    final int[] placeOf;

    Arrangement(WeightedGraph graph, boolean isOneSweep) {
        this.graph = graph;
        this.isOneSweep = isOneSweep;
        this.order = new int[graph.size];
        for (int v = 0; v < order.length; v++) {
            order[v] = v;
        }
        this.placeOf = order.clone();
    }

    void put(int place, int v) {
        order[place] = v;
        placeOf[v] = place;
    }

    /** The sum of the degrees in a range of places. */
    int arcs(int from, int to) {
        int sum = 0;
        for (int place = from; place < to; place++) {
            sum += graph.degree(order[place]);
        }
        return sum;
    }
}
