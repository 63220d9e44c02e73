package dev.arak.ordering.graph;

/**
 * The order under construction, and its inverse. Each piece of the dissection owns a range of places and permutes only
 * that. Its other neighbours lie in separators that are already placed, so pieces need no locks.
 */
public final class Arrangement {
    public final WeightedGraph graph;
    /** Whether the graph is known to be connected and numbered breadth first. */
    final boolean isOneSweep;

    public final int[] order;
    public final int[] placeOf;

    public Arrangement(WeightedGraph graph, boolean isOneSweep) {
        this.graph = graph;
        this.isOneSweep = isOneSweep;
        this.order = new int[graph.size];
        for (int v = 0; v < order.length; v++) {
            order[v] = v;
        }
        this.placeOf = order.clone();
    }

    public void put(int place, int v) {
        order[place] = v;
        placeOf[v] = place;
    }

    /** The sum of the degrees in a range of places. */
    public int arcs(int from, int to) {
        int sum = 0;
        for (int place = from; place < to; place++) {
            sum += graph.degree(order[place]);
        }
        return sum;
    }
}
