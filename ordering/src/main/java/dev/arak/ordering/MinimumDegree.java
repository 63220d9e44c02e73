package dev.arak.ordering;

import dev.arak.ordering.degree.QuotientGraph;
import dev.arak.ordering.graph.WeightedGraph;
import dev.arak.ordering.support.Cancellation;
import dev.arak.threads.Workers;

/** The approximate minimum degree ordering of Amestoy, Davis and Duff. */
public final class MinimumDegree {
    private MinimumDegree() {}

    /**
     * A fill-reducing order: element k is the vertex to eliminate k-th.
     *
     * @throws java.util.concurrent.CancellationException if the thread is interrupted; its flag stays set
     */
    public static int[] order(Graph graph) {
        return order(graph, Workers.ONE, new Cancellation());
    }

    /** The same, with other threads for the little that they can do, until it is cancelled. */
    public static int[] order(Graph graph, Workers workers, Cancellation cancellation) {
        cancellation.check();
        ReducedGraph reduction = new ReducedGraph(graph, workers, cancellation);
        WeightedGraph reduced = reduction.graph();
        int[] order = new int[reduced.size];
        new QuotientGraph(cancellation).eliminate(reduced, reduced.size, reduced.neighbours.clone(), order);
        return reduction.expand(order);
    }
}
