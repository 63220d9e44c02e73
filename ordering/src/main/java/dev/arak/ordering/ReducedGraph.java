package dev.arak.ordering;

import dev.arak.ordering.graph.WeightedGraph;
import dev.arak.ordering.support.Cancellation;
import dev.arak.threads.Workers;
import java.util.Arrays;

/**
 * A graph with its dense and its isolated vertices set aside, to be eliminated last, and each class of twins (vertices with the same
 * closed neighbourhood) merged into one weighted vertex.
 */
final class ReducedGraph {
    private static final int DENSE = -1;

    /** A neighbourhood is hashed by its sum of squares plus this many times its sum. */
    private static final int SPREAD = 0x9E3779B8;

    /** The reading of hubs' lists that is put up with, for each arc of the graph. */
    private static final int WORK_PER_ARC = 256;

    /** Twenty dense factorizations of h hubs take as long as h³ over this many such readings. */
    private static final int CUBE_PER_WORK = 15;

    private final int[] starts;
    private final int[] neighbours;
    private final int size;
    private final Workers workers;
    private final Cancellation cancellation;
    /** The reduced vertex of each vertex. Classes are numbered in the order of their first members. */
    private final int[] classOf;

    private final WeightedGraph reduced = new WeightedGraph();

    ReducedGraph(Graph graph, Workers workers, Cancellation cancellation) {
        this.workers = workers;
        this.starts = graph.starts();
        this.neighbours = graph.neighbours();
        this.size = graph.size();
        this.cancellation = cancellation;
        this.classOf = new int[size];
        classify();
        reduced.weights = new int[reduced.size];
        for (int v = 0; v < size; v++) {
            if (classOf[v] != DENSE) {
                reduced.weights[classOf[v]]++;
                reduced.totalWeight++;
            }
        }
        if (reduced.size == size) {
            reduced.starts = starts;
            reduced.neighbours = neighbours;
        } else {
            connectClasses();
        }
    }

    /** The reduced graph. It may share its arrays with the caller's graph, so it is only read. */
    WeightedGraph graph() {
        return reduced;
    }

    /** The order of the whole graph that an order of the reduced graph stands for. */
    int[] expand(int[] reducedOrder) {
        if (reduced.size == size) {
            return reducedOrder;
        }
        int[] nextPlace = new int[reduced.size];
        int place = 0;
        for (int merged : reducedOrder) {
            nextPlace[merged] = place;
            place += reduced.weights[merged];
        }
        int[] order = new int[size];
        for (int v = 0; v < size; v++) {
            order[classOf[v] == DENSE ? place++ : nextPlace[classOf[v]]++] = v;
        }
        return order;
    }

    private void classify() {
        double denseDegree = denseDegree();
        int[] hashes = new int[size];
        workers.each(starts[size], size, (from, to) -> {
            for (int v = from; v < to; v++) {
                cancellation.checkAt(v);
                classOf[v] = degree(v) > denseDegree || degree(v) == 0 ? DENSE : v;
                hashes[v] = hashNeighbourhood(v);
            }
        });
        int[] firstTwin = new int[size];
        workers.each(starts[size], size, (from, to) -> {
            for (int v = from; v < to; v++) {
                cancellation.checkAt(v);
                firstTwin[v] = classOf[v] == DENSE ? v : firstTwin(v, hashes);
            }
        });
        for (int v = 0; v < size; v++) {
            if (classOf[v] != DENSE) {
                classOf[v] = firstTwin[v] == v ? reduced.size++ : classOf[firstTwin[v]];
            }
        }
    }

    /**
     * A hub costs minimum degree about the square of its degree, since each neighbour's elimination reads its list. So
     * beside those that AMD sets aside, all above some degree go if they take that long, and are so few that even a dense
     * block of them is cheaper.
     */
    private double denseDegree() {
        double usual = Math.max(16, 10 * Math.sqrt(size));
        for (int least = WORK_PER_ARC; least < usual; least *= 2) {
            double hubs = 0;
            double work = 0;
            for (int v = 0; v < size; v++) {
                if (degree(v) > least && degree(v) <= usual) {
                    hubs++;
                    work += (double) degree(v) * degree(v);
                }
            }
            if (work <= (double) WORK_PER_ARC * starts[size]) {
                break;
            }
            if (hubs * hubs * hubs <= CUBE_PER_WORK * work && hubs * hubs <= 4.0 * starts[size]) {
                return least;
            }
        }
        return usual;
    }

    private int hashNeighbourhood(int v) {
        int[] adjacent = neighbours;
        int hash = v * (v + SPREAD);
        for (int p = starts[v], end = starts[v + 1]; p < end; p++) {
            int u = adjacent[p];
            hash += u * (u + SPREAD);
        }
        return hash;
    }

    /** Twins are adjacent, so only neighbours of equal hash need comparing. */
    private int firstTwin(int v, int[] hashes) {
        int[] adjacent = neighbours;
        int hash = hashes[v];
        int first = v;
        for (int p = starts[v], end = starts[v + 1]; p < end; p++) {
            int u = adjacent[p];
            if (u < first && hashes[u] == hash && degree(u) == degree(v) && areTwins(u, v)) {
                first = u;
            }
        }
        return first;
    }

    /** Of two neighbours with one degree. Their lists are mostly in the same order. */
    private boolean areTwins(int u, int v) {
        int[] adjacent = neighbours;
        for (int p = starts[u], q = starts[v], end = starts[u + 1]; p < end; p++) {
            if (adjacent[p] != v) {
                q += adjacent[q] == u ? 1 : 0;
                if (adjacent[p] != adjacent[q++]) {
                    return Arrays.equals(closedNeighbourhood(u), closedNeighbourhood(v));
                }
            }
        }
        return true;
    }

    private int[] closedNeighbourhood(int v) {
        int[] closed = Arrays.copyOfRange(neighbours, starts[v], starts[v + 1] + 1);
        closed[degree(v)] = v;
        Arrays.sort(closed);
        return closed;
    }

    /** Two classes are adjacent exactly if their first members are. */
    private void connectClasses() {
        boolean[] leads = new boolean[size];
        for (int v = 0, classes = 0; v < size; v++) {
            if (classOf[v] == classes) {
                leads[v] = true;
                classes++;
            }
        }
        reduced.starts = new int[reduced.size + 1];
        workers.each(starts[size] / 2, size, (from, to) -> {
            for (int v = from; v < to; v++) {
                if (leads[v]) {
                    reduced.starts[classOf[v] + 1] = countLeaders(v, leads);
                }
            }
        });
        for (int merged = 0; merged < reduced.size; merged++) {
            reduced.starts[merged + 1] += reduced.starts[merged];
        }
        reduced.neighbours = new int[reduced.arcs()];
        workers.each(starts[size] / 2, size, (from, to) -> {
            for (int v = from; v < to; v++) {
                cancellation.checkAt(v);
                if (leads[v]) {
                    connect(v, leads);
                }
            }
        });
    }

    private int countLeaders(int v, boolean[] leads) {
        int count = 0;
        for (int p = starts[v], end = starts[v + 1]; p < end; p++) {
            count += leads[neighbours[p]] ? 1 : 0;
        }
        return count;
    }

    private void connect(int v, boolean[] leads) {
        for (int p = starts[v], end = starts[v + 1], next = reduced.starts[classOf[v]]; p < end; p++) {
            if (leads[neighbours[p]]) {
                reduced.neighbours[next++] = classOf[neighbours[p]];
            }
        }
    }

    private int degree(int v) {
        return starts[v + 1] - starts[v];
    }
}
