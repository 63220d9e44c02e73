package dev.arak.ordering;

import dev.arak.ordering.dissection.Dissection;
import dev.arak.ordering.graph.Arrangement;
import dev.arak.ordering.graph.Subgraph;
import dev.arak.ordering.support.Cancellation;
import dev.arak.threads.Workers;

/** Nested dissection: a small separator is ordered last, after the two parts that it leaves, and so on in each. */
public final class NestedDissection {
    private NestedDissection() {}

    /**
     * A fill-reducing order: element k is the vertex to eliminate k-th. It does not depend on the number of threads.
     *
     * @param threads the most threads to use, the caller's included; the others have left the work on return
     * @throws java.util.concurrent.CancellationException if the thread is interrupted; its flag stays set
     */
    public static int[] order(Graph graph, int threads) {
        return order(graph, new Workers(threads, null), new Cancellation());
    }

    /** The same on any workers, until it is cancelled. */
    public static int[] order(Graph graph, Workers workers, Cancellation cancellation) {
        cancellation.check();
        ReducedGraph reduction = new ReducedGraph(graph, workers, cancellation);
        int size = reduction.graph().size;

        // Every level of the tree reads the whole graph, so it pays to number it breadth first, for the caches.
        Subgraph renumbered = new Subgraph(new Arrangement(reduction.graph(), false), cancellation);
        renumbered.extract(0, size);
        Arrangement arrangement = new Arrangement(renumbered.graph, renumbered.components == 1);
        Dissection.run(arrangement, workers, cancellation);

        int[] order = arrangement.order;
        for (int k = 0; k < size; k++) {
            order[k] = renumbered.globalOf[order[k]];
        }
        return reduction.expand(order);
    }
}
