package dev.arak.ordering.separator;

import static dev.arak.ordering.separator.Separator.CUT;

import dev.arak.ordering.graph.WeightedGraph;
import dev.arak.ordering.support.Cancellation;
import dev.arak.ordering.support.WorkArrays;
import java.util.Arrays;

/**
 * Replaces a separator by the lightest one within a band around it: by Menger's theorem, the minimum cut of a flow
 * across the band in which each vertex carries at most its weight.
 */
public final class FlowRefiner {
    /** The layers of the band on each side of the cut. */
    private static final int DEPTH = 2;
    /** A cut that gained is refined again in a band of its own, up to this many times in all. */
    private static final int ROUNDS = 2;
    /** The shares of the two parts that the band may take, which bound the loss of balance. */
    private static final double LIGHT_SHARE = 0.3;

    private static final double HEAVY_SHARE = 0.4;

    private static final int OUTSIDE = -1;

    private final VertexFlow flow;
    private final WeightedGraph band = new WeightedGraph();
    private int[] members = WorkArrays.NO_INTS;
    /** The number in the band of each vertex of the graph. Between rounds all are {@link #OUTSIDE}. */
    private int[] localOf = WorkArrays.NO_INTS;

    private byte[] terminals = WorkArrays.NO_BYTES;

    public FlowRefiner(Cancellation cancellation) {
        this.flow = new VertexFlow(cancellation);
    }

    public void refine(WeightedGraph graph, Separator separator) {
        if (localOf.length < graph.size) {
            members = WorkArrays.atLeast(members, graph.size);
            localOf = WorkArrays.atLeast(localOf, graph.size);
            Arrays.fill(localOf, OUTSIDE);
        }
        boolean gained = separator.isUsable();
        for (int round = 0; round < ROUNDS && gained; round++) {
            // Of all minimum cuts the flow finds the one nearest the sinks, so they are in the heavier part.
            byte light = separator.lighterPart();
            byte heavy = Separator.opposite(light);
            band.size = 0;
            for (int k = 0; k < separator.cutSize; k++) {
                admit(separator.cut[k]);
            }
            widen(graph, separator, heavy, HEAVY_SHARE);
            widen(graph, separator, light, LIGHT_SHARE);
            copyBand(graph, separator.sides, heavy);
            flow.maximize(band, terminals);
            gained = adoptIfBetter(separator, heavy);
            for (int v = 0; v < band.size; v++) {
                localOf[members[v]] = OUTSIDE;
            }
        }
    }

    private void admit(int v) {
        localOf[v] = band.size;
        members[band.size++] = v;
    }

    /** Adds layers of one part to the band, breadth first. */
    private void widen(WeightedGraph graph, Separator separator, byte part, double share) {
        int allowance = (int) (share * separator.weights[part]);
        int layerStart = 0;
        int layerEnd = separator.cutSize;
        for (int depth = 0; depth < DEPTH; depth++) {
            int nextStart = band.size;
            for (int k = layerStart; k < layerEnd && allowance > 0; k++) {
                allowance = admitNeighbours(graph, separator.sides, members[k], part, allowance);
            }
            layerStart = nextStart;
            layerEnd = band.size;
        }
    }

    private int admitNeighbours(WeightedGraph graph, byte[] sides, int v, byte part, int allowance) {
        int left = allowance;
        for (int p = graph.starts[v], end = graph.starts[v + 1]; p < end; p++) {
            int u = graph.neighbours[p];
            if (localOf[u] == OUTSIDE && sides[u] == part && graph.weights[u] <= left) {
                left -= graph.weights[u];
                admit(u);
            }
        }
        return left;
    }

    private void copyBand(WeightedGraph graph, byte[] sides, byte heavy) {
        int arcs = 0;
        for (int v = 0; v < band.size; v++) {
            arcs += graph.degree(members[v]);
        }
        band.reserve(band.size, arcs);
        terminals = WorkArrays.atLeast(terminals, band.size);
        for (int v = 0; v < band.size; v++) {
            copyVertex(graph, sides, heavy, v);
        }
    }

    private void copyVertex(WeightedGraph graph, byte[] sides, byte heavy, int v) {
        int end = band.starts[v];
        int touches = 0;
        for (int p = graph.starts[members[v]], last = graph.starts[members[v] + 1]; p < last; p++) {
            int u = graph.neighbours[p];
            if (localOf[u] != OUTSIDE) {
                band.neighbours[end++] = localOf[u];
            } else {
                touches |= sides[u] == heavy ? VertexFlow.SINK : VertexFlow.SOURCE;
            }
        }
        band.starts[v + 1] = end;
        band.weights[v] = graph.weights[members[v]];
        terminals[v] = (byte) touches;
    }

    private boolean adoptIfBetter(Separator separator, byte heavy) {
        int[] weights = separator.weights.clone();
        for (int v = 0; v < band.size; v++) {
            weights[separator.sides[members[v]]] -= band.weights[v];
            weights[flow.sideOf(v, heavy)] += band.weights[v];
        }
        if (Separator.cost(weights[CUT], weights[Separator.LEFT], weights[Separator.RIGHT]) >= separator.cost()) {
            return false;
        }
        System.arraycopy(weights, 0, separator.weights, 0, weights.length);
        separator.cutSize = 0;
        for (int v = 0; v < band.size; v++) {
            byte side = flow.sideOf(v, heavy);
            separator.sides[members[v]] = side;
            if (side == CUT) {
                separator.list(members[v]);
            }
        }
        return true;
    }
}
