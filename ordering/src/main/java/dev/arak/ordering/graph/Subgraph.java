package dev.arak.ordering.graph;

import dev.arak.ordering.support.Cancellation;
import dev.arak.ordering.support.WorkArrays;
import java.util.Arrays;

/**
 * A copy of the graph that a range of the {@link Arrangement} induces. It is numbered breadth first, so that components
 * are contiguous and neighbours lie close in memory, whatever the caller's numbering was.
 */
public final class Subgraph {
    private static final int UNSEEN = -1;

    private final WeightedGraph copy = new WeightedGraph();

    public WeightedGraph graph = copy;
    public int[] globalOf = WorkArrays.NO_INTS;
    /** Where each component ends, in the first {@link #components} places. */
    public int[] componentEnds = new int[16];

    public int components;

    private final Arrangement arrangement;
    private final Cancellation cancellation;
    /** The local number of the vertex at each place of the range. */
    private int[] localAt = WorkArrays.NO_INTS;

    private int numbered;

    public Subgraph(Arrangement arrangement, Cancellation cancellation) {
        this.arrangement = arrangement;
        this.cancellation = cancellation;
    }

    public void extract(int from, int to) {
        int size = to - from;
        if (size == arrangement.graph.size && arrangement.isOneSweep) {
            // The first piece needs no copy.
            graph = arrangement.graph;
            globalOf = arrangement.order.clone();
            components = 1;
            return;
        }
        graph = copy;
        graph.reserve(size, arrangement.arcs(from, to));
        graph.size = size;
        graph.totalWeight = 0;
        globalOf = WorkArrays.atLeast(globalOf, size);
        localAt = WorkArrays.atLeast(localAt, size);
        Arrays.fill(localAt, 0, size, UNSEEN);
        components = 0;
        numbered = 0;
        for (int v = 0, root = 0; v < size; v++) {
            cancellation.checkAt(v);
            if (v == numbered) {
                while (localAt[root] != UNSEEN) {
                    root++;
                }
                localAt[root] = numbered;
                globalOf[numbered++] = arrangement.order[from + root];
            }
            copyVertex(v, from, size);
            if (v + 1 == numbered) {
                endComponent();
            }
        }
    }

    private void copyVertex(int v, int from, int size) {
        WeightedGraph whole = arrangement.graph;
        int global = globalOf[v];
        int[] source = whole.neighbours;
        int[] target = graph.neighbours;
        int[] placeOf = arrangement.placeOf;
        int end = graph.starts[v];
        for (int p = whole.starts[global], last = whole.starts[global + 1]; p < last; p++) {
            // A neighbour outside the range is in an enclosing separator, and so is placed after it.
            int offset = placeOf[source[p]] - from;
            if (offset < size) {
                int local = localAt[offset];
                if (local == UNSEEN) {
                    local = numbered++;
                    localAt[offset] = local;
                    globalOf[local] = source[p];
                }
                target[end++] = local;
            }
        }
        graph.starts[v + 1] = end;
        graph.weights[v] = whole.weights[global];
        graph.totalWeight += whole.weights[global];
    }

    private void endComponent() {
        if (components == componentEnds.length) {
            componentEnds = Arrays.copyOf(componentEnds, 2 * components);
        }
        componentEnds[components++] = numbered;
    }
}
