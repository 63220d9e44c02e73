package dev.arak.ordering.separator;

import dev.arak.ordering.graph.WeightedGraph;
import dev.arak.ordering.support.Cancellation;
import dev.arak.ordering.support.Hashing;
import dev.arak.ordering.support.WorkArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A hierarchy of ever smaller graphs, each made from the last by merging neighbours. */
final class Coarsener {
    private static final int UNMATCHED = -1;
    /** Vertices are visited at random within windows of this many, which keeps the visits in the cache. */
    private static final int WINDOW = 256;
    /** The most vertices of the finest graph that merge into one. */
    private static final int CLUSTER_SIZE = 8;

    /** A graph of the hierarchy, and how it arose from the finer one. */
    private static final class Level {
        final WeightedGraph graph = new WeightedGraph();
        int[] edgeWeights = WorkArrays.NO_INTS;
        int[] coarseOf = WorkArrays.NO_INTS;
    }

    private final Cancellation cancellation;
    private final List<Level> levels = new ArrayList<>();
    private WeightedGraph finest = new WeightedGraph();
    /** Rings of the vertices that merge; {@link #UNMATCHED} for a vertex that is still alone. */
    private int[] mate = WorkArrays.NO_INTS;
    /** Where each coarse vertex last appeared in the coarse adjacency lists. */
    private int[] slotOf = WorkArrays.NO_INTS;

    Coarsener(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

    /** Makes this graph level 0. */
    void start(WeightedGraph graph) {
        finest = graph;
        mate = WorkArrays.atLeast(mate, graph.size);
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
            int[] edgeWeights = level == 0 ? WorkArrays.NO_INTS : levels.get(level - 1).edgeWeights;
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
        int merges = 0;
        for (int window = 0; window < graph.size; window += WINDOW) {
            cancellation.check();
            int offset = Hashing.mix(seed + window);
            int stride = (offset >>> 16) | 1;
            for (int k = 0; k < WINDOW; k++) {
                int v = window + ((offset + k * stride) & (WINDOW - 1));
                if (v < graph.size && mate[v] == UNMATCHED) {
                    merges += edgeWeights.length == 0
                            ? gatherCluster(graph, v, weightLimit)
                            : matchHeaviest(graph, edgeWeights, v, weightLimit);
                }
            }
        }
        if (merges < graph.size / 4) {
            matchSiblings(graph, weightLimit);
        }
    }

    /** The finest edges all weigh the same and are the most costly to contract, so v takes several free neighbours. */
    private int gatherCluster(WeightedGraph graph, int v, int weightLimit) {
        int last = v;
        int joined = 0;
        int room = weightLimit - graph.weights[v];
        for (int p = graph.starts[v], end = graph.starts[v + 1]; p < end && joined < CLUSTER_SIZE - 1; p++) {
            int u = graph.neighbours[p];
            if (mate[u] == UNMATCHED && graph.weights[u] <= room) {
                room -= graph.weights[u];
                mate[last] = u;
                mate[u] = v;
                last = u;
                joined++;
            }
        }
        return joined;
    }

    /** Takes the free neighbour with the heaviest edge, which then cannot be cut. */
    private int matchHeaviest(WeightedGraph graph, int[] edgeWeights, int v, int weightLimit) {
        int room = weightLimit - graph.weights[v];
        int best = UNMATCHED;
        int bestEdge = 0;
        for (int p = graph.starts[v], end = graph.starts[v + 1]; p < end; p++) {
            int u = graph.neighbours[p];
            if (edgeWeights[p] > bestEdge && mate[u] == UNMATCHED && graph.weights[u] <= room) {
                best = u;
                bestEdge = edgeWeights[p];
            }
        }
        if (best == UNMATCHED) {
            return 0;
        }
        mate[v] = best;
        mate[best] = v;
        return 1;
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
        level.coarseOf = WorkArrays.atLeast(level.coarseOf, fine.size);
        int size = numberRings(fine.size, level.coarseOf);
        coarse.reserve(size, (int) ((long) fine.arcs() * size / fine.size));
        level.edgeWeights = WorkArrays.atLeast(level.edgeWeights, coarse.neighbours.length);
        coarse.size = size;
        coarse.totalWeight = fine.totalWeight;
        slotOf = WorkArrays.atLeast(slotOf, size);
        Arrays.fill(slotOf, 0, size, -1);
        for (int v = 0, merged = 0; merged < size; v++) {
            cancellation.checkAt(v);
            if (level.coarseOf[v] == merged) {
                contractRing(fine, edgeWeights, level, v);
                merged++;
            }
        }
    }

    /** Coarse vertices follow the order of their first members, and so inherit the fine graph's locality. */
    private int numberRings(int fineSize, int[] coarseOf) {
        Arrays.fill(coarseOf, 0, fineSize, -1);
        int size = 0;
        for (int v = 0; v < fineSize; v++) {
            if (coarseOf[v] < 0) {
                mate[v] = mate[v] == UNMATCHED ? v : mate[v];
                for (int member = v; coarseOf[member] < 0; member = mate[member]) {
                    coarseOf[member] = size;
                }
                size++;
            }
        }
        return size;
    }

    private void contractRing(WeightedGraph fine, int[] edgeWeights, Level level, int leader) {
        WeightedGraph coarse = level.graph;
        int merged = level.coarseOf[leader];
        int first = coarse.starts[merged];
        int end = first;
        int weight = 0;
        int member = leader;
        do {
            if (end + fine.degree(member) > coarse.neighbours.length) {
                int length = WorkArrays.grown(coarse.neighbours.length, end + fine.degree(member));
                coarse.neighbours = Arrays.copyOf(coarse.neighbours, length);
                level.edgeWeights = Arrays.copyOf(level.edgeWeights, length);
            }
            end = addEdges(fine, edgeWeights, level, member, first, end);
            weight += fine.weights[member];
            member = mate[member];
        } while (member != leader);
        coarse.weights[merged] = weight;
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
