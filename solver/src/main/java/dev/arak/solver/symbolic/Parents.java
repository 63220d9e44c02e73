package dev.arak.solver.symbolic;

import dev.arak.ordering.Graph;
import dev.arak.threads.Workers;

/**
 * The elimination tree of an order, by Liu's algorithm with path compression. Each thread takes a range of the columns. A
 * subtree with no neighbour before its range is then final, and in a dissection that leaves only a few separators to be done again.
 */
final class Parents {

    private final Graph graph;
    private final int[] order;
    private final int[] position;
    private final int[] parent;

    /** A way from each column towards the root of its tree so far. */
    private final int[] top;

    /** Whether a column's subtree has a neighbour before its range. */
    private final boolean[] isOpen;

    private Parents(Graph graph, int[] order) {
        this.graph = graph;
        this.order = order;
        position = Permutations.inverse(order);
        parent = new int[order.length];
        top = new int[order.length];
        isOpen = new boolean[order.length];
    }

    static int[] of(Graph graph, int[] order, Workers workers) {
        Parents tree = new Parents(graph, order);
        workers.each(graph.neighbours().length, order.length, tree::growRange);
        for (int column = 0; column < order.length; column++) {
            if (tree.isOpen[column]) {
                tree.adopt(column, 0);
            }
        }
        return tree.parent;
    }

    private void growRange(int from, int to) {
        for (int column = from; column < to; column++) {
            parent[column] = -1;
            top[column] = column;
            isOpen[column] = adopt(column, from);
        }
        for (int column = to - 1; from > 0 && column >= from; column--) {
            boolean isRoot = parent[column] < 0 || isOpen[parent[column]];
            top[column] = isRoot ? column : top[parent[column]];
            parent[column] = isRoot ? -1 : parent[column];
        }
    }

    /** The column becomes the parent of each tree that holds an earlier neighbour from the first on. Tells whether it is open. */
    private boolean adopt(int column, int first) {
        int[] neighbours = graph.neighbours();
        int[] tops = top;
        int vertex = order[column];
        boolean open = false;
        for (int edge = graph.starts()[vertex], end = graph.starts()[vertex + 1]; edge < end; edge++) {
            int node = position[neighbours[edge]];
            open |= node < first;
            for (int above; node < column && node >= first; node = above) {
                above = tops[node];
                tops[node] = column;
                if (above == node) {
                    parent[node] = column;
                    open |= isOpen[node];
                    break;
                }
            }
        }
        return open;
    }
}
