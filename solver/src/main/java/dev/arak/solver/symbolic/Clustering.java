package dev.arak.solver.symbolic;

import dev.arak.ordering.Graph;
import dev.arak.scheduler.Runner;
import java.util.Arrays;

/**
 * Makes each panel of a wide supernode a compact patch of its separator, so that the blocks between distant panels have
 * low rank. The columns are bisected recursively, across the line between two that are far apart. Distances run
 * through the separator and its immediate neighbours, since a separator's own vertices need not touch.
 */
final class Clustering {
    private final Graph graph;
    private final int[] order;
    private final int[] firstColumn;

    /** The latest bisection that had a vertex among its columns, and the latest search that reached it. */
    private final int[] memberOf;

    private final int[] reachedBy;
    private final int[] distance;
    private final int[] queue;
    private int bisection;
    private int search;

    private Clustering(Graph graph, int[] order, int[] firstColumn) {
        this.graph = graph;
        this.order = order;
        this.firstColumn = firstColumn;
        memberOf = new int[order.length];
        reachedBy = new int[order.length];
        distance = new int[order.length];
        queue = new int[order.length];
    }

    /** Rearranges the supernodes' order in place. */
    static void arrange(Graph graph, Supernodes nodes, int[] firstColumn) {
        Clustering clustering = new Clustering(graph, nodes.order(), firstColumn);
        for (int node = 0, panel = 0; node < nodes.count(); node++) {
            int first = panel;
            while (firstColumn[panel] < nodes.first()[node + 1]) {
                panel++;
            }
            clustering.bisect(first, panel);
        }
    }

    private void bisect(int fromPanel, int toPanel) {
        if (toPanel - fromPanel < 2) {
            return;
        }
        Runner.checkCancelled();
        int from = firstColumn[fromPanel];
        int count = firstColumn[toPanel] - from;
        bisection++;
        for (int k = 0; k < count; k++) {
            memberOf[order[from + k]] = bisection;
        }
        int[] members = Arrays.copyOfRange(order, from, from + count);
        // Pieces that no path joins follow one another, each sorted along its own line.
        for (int k = 0, placed = from, earlier = search; k < count; k++) {
            if (reachedBy[members[k]] <= earlier) {
                placed = sortPiece(members[k], placed);
            }
        }
        int middle = (fromPanel + toPanel) / 2;
        bisect(fromPanel, middle);
        bisect(middle, toPanel);
    }

    /** Writes the members that a vertex reaches into the order, and returns the place after them. */
    private int sortPiece(int vertex, int place) {
        int[] members = membersFrom(vertex);
        members = membersFrom(members[members.length - 1]);
        int[] key = Permutations.gather(distance, members);
        int span = key[key.length - 1];
        membersFrom(members[members.length - 1]);
        for (int k = 0; k < members.length; k++) {
            key[k] += span - distance[members[k]];
        }
        int[] sorted = Permutations.gather(members, Permutations.sortedBy(key, 2 * span + 1));
        System.arraycopy(sorted, 0, order, place, sorted.length);
        return place + sorted.length;
    }

    /** The members in breadth-first order. A path never takes two outsiders in a row. */
    private int[] membersFrom(int start) {
        search++;
        int queued = 0;
        queue[queued++] = start;
        reachedBy[start] = search;
        distance[start] = 0;
        for (int k = 0; k < queued; k++) {
            int vertex = queue[k];
            for (int edge = graph.starts()[vertex]; edge < graph.starts()[vertex + 1]; edge++) {
                int next = graph.neighbours()[edge];
                if (reachedBy[next] != search && (memberOf[vertex] == bisection || memberOf[next] == bisection)) {
                    reachedBy[next] = search;
                    distance[next] = distance[vertex] + 1;
                    queue[queued++] = next;
                }
            }
        }
        return Arrays.stream(queue, 0, queued)
                .filter(vertex -> memberOf[vertex] == bisection)
                .toArray();
    }
}
