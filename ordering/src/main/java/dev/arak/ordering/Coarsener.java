package dev.arak.ordering;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A hierarchy of ever smaller graphs, each made from the last by contracting a matching of heavy edges. */
final class Coarsener {
    private static final int UNMATCHED = -1;
    /** Vertices are visited at random within windows of this many, which keeps the visits in the cache. */
    private static final int WINDOW = 256;

    /** A graph of the hierarchy, and how it arose from the finer one. */
    private static final class Level {
        final WeightedGraph graph = new WeightedGraph();
        int[] edgeWeights = Scratch.NO_INTS;
        int[] coarseOf = Scratch.NO_INTS;
    }

    private final Cancellation cancellation;
    private final List<Level> levels = new ArrayList<>();
    private WeightedGraph finest = new WeightedGraph();
    private int[] mate = Scratch.NO_INTS;
    /** Where each coarse vertex last appeared in the coarse adjacency lists. */
    private int[] slotOf = Scratch.NO_INTS;

    Coarsener(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

    /** Makes this graph level 0. */
    void start(WeightedGraph graph) {
        finest = graph;
        mate = Scratch.atLeast(mate, graph.size);
    }

    WeightedGraph graph(int level) {
        return level == 0 ? finest : levels.get(level - 1).graph;
    }

    /** For each vertex of this level, the vertex of the next that contains it. */
    int[] coarseOf(int level) {
        return levels.get(level).coarseOf;
    }

    /** Rebuilds the levels after {@code from} until one has at most {@code targetSize} vertices, and returns it. */
    int coarsen(int from, int targetSize, int seed) {
        int level = from;
        while (graph(level).size > targetSize) {
            if (level == levels.size()) {
                levels.add(new Level());
            }
            WeightedGraph fine = graph(level);
            int[] edgeWeights = level == 0 ? Scratch.NO_INTS : levels.get(level - 1).edgeWeights;
            match(fine, edgeWeights, (int) (3L * fine.totalWeight / targetSize) + 2, Hashing.mix(seed + level));
            contract(fine, edgeWeights, levels.get(level++));
            if (graph(level).size > 0.9 * fine.size) {
                break;
            }
        }
        return level;
    }

    private void match(WeightedGraph graph, int[] edgeWeights, int weightLimit, int seed) {
        Arrays.fill(mate, 0, graph.size, UNMATCHED);
        int pairs = 0;
        for (int window = 0; window < graph.size; window += WINDOW) {
            cancellation.check();
            int offset = Hashing.mix(seed + window);
            int stride = (offset >>> 16) | 1;
            for (int k = 0; k < WINDOW; k++) {
                int v = window + ((offset + k * stride) & (WINDOW - 1));
                if (v < graph.size && mate[v] == UNMATCHED) {
                    int u = bestMate(graph, edgeWeights, v, weightLimit - graph.weights[v]);
                    if (u != UNMATCHED) {
                        mate[v] = u;
                        mate[u] = v;
                        pairs++;
                    }
                }
            }
        }
        if (pairs < graph.size / 4) {
            matchSiblings(graph, weightLimit);
        }
    }

    private static final int RATING = 1;

    /** The free neighbour with the heaviest edge for its own weight, which keeps coarse vertices round and alike. */
    private int bestMate(WeightedGraph graph, int[] edgeWeights, int v, int weightLimit) {
        int best = UNMATCHED;
        long bestEdge = 0;
        long bestWeight = 1;
        for (int p = graph.starts[v], end = graph.starts[v + 1]; p < end; p++) {
            int u = graph.neighbours[p];
            if (mate[u] == UNMATCHED && graph.weights[u] <= weightLimit) {
                if (edgeWeights.length == 0) {
                    return u;
                }
                if (edgeWeights[p] * bestWeight > bestEdge * (RATING == 1 ? graph.weights[u] : 1)) {
                    best = u;
                    bestEdge = edgeWeights[p];
                    bestWeight = RATING == 1 ? graph.weights[u] : 1;
                }
            }
        }
        return best;
    }

    /** A hub takes only one of its spokes, so the others are paired with each other. */
    private void matchSiblings(WeightedGraph graph, int weightLimit) {
        for (int hub = 0; hub < graph.size; hub++) {
            int waiting = UNMATCHED;
            for (int p = graph.starts[hub]; p < graph.starts[hub + 1]; p++) {
                int v = graph.neighbours[p];
                if (mate[v] != UNMATCHED || graph.weights[v] > weightLimit / 2) {
                    continue;
                }
                if (waiting == UNMATCHED) {
                    waiting = v;
                } else {
                    mate[v] = waiting;
                    mate[waiting] = v;
                    waiting = UNMATCHED;
                }
            }
        }
    }

    private void contract(WeightedGraph fine, int[] edgeWeights, Level level) {
        WeightedGraph coarse = level.graph;
        int[] coarseOf = Scratch.atLeast(level.coarseOf, fine.size);
        level.coarseOf = coarseOf;
        int size = 0;
        for (int v = 0; v < fine.size; v++) {
            coarseOf[v] = leads(v) ? size++ : coarseOf[mate[v]];
        }
        coarse.reserve(size, fine.arcs() / 2);
        level.edgeWeights = Scratch.atLeast(level.edgeWeights, coarse.neighbours.length);
        coarse.size = size;
        coarse.totalWeight = fine.totalWeight;
        slotOf = Scratch.atLeast(slotOf, size);
        Arrays.fill(slotOf, 0, size, -1);
        for (int v = 0; v < fine.size; v++) {
            cancellation.checkAt(v);
            if (leads(v)) {
                contractPair(fine, edgeWeights, level, v);
            }
        }
    }

    private boolean leads(int v) {
        return mate[v] == UNMATCHED || mate[v] > v;
    }

    private void contractPair(WeightedGraph fine, int[] edgeWeights, Level level, int v) {
        WeightedGraph coarse = level.graph;
        int merged = level.coarseOf[v];
        int first = coarse.starts[merged];
        int needed = first + fine.degree(v) + (mate[v] == UNMATCHED ? 0 : fine.degree(mate[v]));
        if (needed > coarse.neighbours.length) {
            int length = Math.min(fine.arcs(), Scratch.grown(coarse.neighbours.length, needed));
            coarse.neighbours = Arrays.copyOf(coarse.neighbours, length);
            level.edgeWeights = Arrays.copyOf(level.edgeWeights, length);
        }
        int end = addEdges(fine, edgeWeights, level, v, first, first);
        coarse.weights[merged] = fine.weights[v];
        if (mate[v] != UNMATCHED) {
            end = addEdges(fine, edgeWeights, level, mate[v], first, end);
            coarse.weights[merged] += fine.weights[mate[v]];
        }
        coarse.starts[merged + 1] = end;
    }

    /** Adds the edges of v to the coarse list in [first, listEnd), and returns its new end. */
    private int addEdges(WeightedGraph fine, int[] edgeWeights, Level level, int v, int first, int listEnd) {
        int[] coarseOf = level.coarseOf;
        int[] coarseNeighbours = level.graph.neighbours;
        int[] coarseEdgeWeights = level.edgeWeights;
        int merged = coarseOf[v];
        int end = listEnd;
        for (int p = fine.starts[v], last = fine.starts[v + 1]; p < last; p++) {
            int target = coarseOf[fine.neighbours[p]];
            int weight = edgeWeights.length == 0 ? 1 : edgeWeights[p];
            int slot = slotOf[target];
            if (slot >= first) {
                coarseEdgeWeights[slot] += weight;
            } else if (target != merged) {
                slotOf[target] = end;
                coarseNeighbours[end] = target;
                coarseEdgeWeights[end++] = weight;
            }
        }
        return end;
    }
}
