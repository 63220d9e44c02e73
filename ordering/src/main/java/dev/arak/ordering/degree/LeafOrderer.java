package dev.arak.ordering.degree;

import dev.arak.ordering.graph.Arrangement;
import dev.arak.ordering.graph.WeightedGraph;
import dev.arak.ordering.support.Cancellation;
import dev.arak.ordering.support.Hashing;
import dev.arak.ordering.support.WorkArrays;
import java.util.Arrays;

/**
 * Orders a piece that is not divided further by minimum degree. Its halo, the neighbours in the enclosing separators,
 * counts in the degrees (Pellegrini, Roman and Amestoy): without it the piece's rim would look cheap and go first.
 */
public final class LeafOrderer {
    private static final int EMPTY = 0;

    private final Arrangement arrangement;
    private final QuotientGraph quotientGraph;
    private final WeightedGraph graph = new WeightedGraph();
    private int[] globalOf = WorkArrays.NO_INTS;
    private int[] localOrder = WorkArrays.NO_INTS;
    /** The local numbers of the halo, hashed by global number with linear probing. */
    private int[] haloTable = WorkArrays.NO_INTS;

    private int haloMask;

    public LeafOrderer(Arrangement arrangement, Cancellation cancellation) {
        this.arrangement = arrangement;
        this.quotientGraph = new QuotientGraph(cancellation);
    }

    public void order(int from, int to) {
        int interior = to - from;
        reserve(from, to);
        System.arraycopy(arrangement.order, from, globalOf, 0, interior);
        graph.size = interior;
        for (int v = 0; v < interior; v++) {
            copyVertex(v, from, interior);
        }
        connectHalo(interior);
        graph.totalWeight = 0;
        for (int v = 0; v < graph.size; v++) {
            graph.weights[v] = arrangement.graph.weights[globalOf[v]];
            graph.totalWeight += graph.weights[v];
        }
        quotientGraph.eliminate(graph, interior, graph.neighbours, localOrder);
        for (int k = 0; k < interior; k++) {
            arrangement.put(from + k, globalOf[localOrder[k]]);
        }
    }

    private void reserve(int from, int to) {
        WeightedGraph whole = arrangement.graph;
        int haloArcs = 0;
        for (int place = from; place < to; place++) {
            int v = arrangement.order[place];
            for (int p = whole.starts[v], end = whole.starts[v + 1]; p < end; p++) {
                haloArcs += arrangement.placeOf[whole.neighbours[p]] >= to ? 1 : 0;
            }
        }
        int haloBound = Math.min(haloArcs, whole.size - to);
        graph.reserve(to - from + haloBound, arrangement.arcs(from, to) + haloArcs);
        globalOf = WorkArrays.atLeast(globalOf, to - from + haloBound);
        localOrder = WorkArrays.atLeast(localOrder, to - from);
        haloMask = 4 * Integer.highestOneBit(haloBound | 1) - 1;
        haloTable = WorkArrays.atLeast(haloTable, haloMask + 1);
        Arrays.fill(haloTable, 0, haloMask + 1, EMPTY);
    }

    private void copyVertex(int v, int from, int interior) {
        WeightedGraph whole = arrangement.graph;
        int end = graph.starts[v];
        for (int p = whole.starts[globalOf[v]], last = whole.starts[globalOf[v] + 1]; p < last; p++) {
            int u = whole.neighbours[p];
            int local = arrangement.placeOf[u] - from;
            if (local >= interior) {
                local = haloNumber(u);
                graph.starts[local + 1]++;
            }
            graph.neighbours[end++] = local;
        }
        graph.starts[v + 1] = end;
    }

    private int haloNumber(int global) {
        int slot = Hashing.mix(global) & haloMask;
        while (haloTable[slot] != EMPTY && globalOf[haloTable[slot]] != global) {
            slot = (slot + 1) & haloMask;
        }
        if (haloTable[slot] == EMPTY) {
            haloTable[slot] = graph.size;
            globalOf[graph.size++] = global;
            graph.starts[graph.size] = 0;
        }
        return haloTable[slot];
    }

    /** Gives each halo vertex h its interior neighbours. starts[h + 1] turns from their count into a cursor. */
    private void connectHalo(int interior) {
        int[] starts = graph.starts;
        for (int halo = interior, start = starts[interior]; halo < graph.size; halo++) {
            int count = starts[halo + 1];
            starts[halo + 1] = start;
            start += count;
        }
        for (int v = 0; v < interior; v++) {
            for (int p = starts[v], end = starts[v + 1]; p < end; p++) {
                if (graph.neighbours[p] >= interior) {
                    graph.neighbours[starts[graph.neighbours[p] + 1]++] = v;
                }
            }
        }
    }
}
