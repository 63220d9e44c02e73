package dev.arak.solver.symbolic;

import dev.arak.ordering.Graph;
import java.util.Arrays;

/**
 * The column counts of L in time near the size of A, after Gilbert, Ng and Peyton. Row i of L is a subtree of the
 * elimination tree. Put +1 on each of its leaves, and -1 where the paths from consecutive leaves meet and on the parent
 * of i: then the sum over the descendants of j is 1 if row i has an entry in column j, and 0 otherwise.
 */
final class ColumnCounts {
    private final int[] weight;

    /** For each row, the latest leaf of its subtree. */
    private final int[] latest;

    /** Disjoint sets: a finished column points towards its lowest unfinished ancestor. */
    private final int[] link;

    private ColumnCounts(int size) {
        weight = new int[size];
        latest = new int[size];
        Arrays.fill(latest, -1);
        link = Permutations.identity(size);
    }

    /** The columns must be in postorder. */
    static int[] of(Graph graph, int[] order, int[] parent) {
        ColumnCounts counts = new ColumnCounts(order.length);
        int[] position = Permutations.inverse(order);
        int[] subtreeSize = Forests.subtreeSizes(parent);
        int[] weight = counts.weight;
        for (int column = 0; column < order.length; column++) {
            counts.visit(graph, order[column], column, column + 1 - subtreeSize[column], position);
            if (parent[column] >= 0) {
                counts.link[column] = parent[column];
                weight[parent[column]] += weight[column] - 1;
            }
        }
        return weight;
    }

    /** The column is a leaf for those of its rows that have no leaf among its descendants. */
    private void visit(Graph graph, int vertex, int column, int firstDescendant, int[] position) {
        int[] neighbours = graph.neighbours();
        int[] leaves = latest;
        if (firstDescendant == column) {
            addLeaf(column, column);
        }
        for (int edge = graph.starts()[vertex], end = graph.starts()[vertex + 1]; edge < end; edge++) {
            int row = position[neighbours[edge]];
            if (row > column && leaves[row] < firstDescendant) {
                addLeaf(row, column);
            }
        }
    }

    private void addLeaf(int row, int column) {
        weight[column]++;
        int node = latest[row];
        latest[row] = column;
        if (node >= 0) {
            while (link[node] != node) {
                link[node] = link[link[node]];
                node = link[node];
            }
            weight[node]--;
        }
    }
}
