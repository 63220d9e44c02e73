package dev.arak.solver.symbolic;

import dev.arak.ordering.Graph;
import dev.arak.scheduler.IntList;
import dev.arak.threads.Workers;
import java.util.Arrays;

/**
 * The column counts of L in time near the size of A, after Gilbert, Ng and Peyton. Row i of L is a subtree of the
 * elimination tree. Put +1 on each of its leaves, and -1 where the paths from consecutive leaves meet and on the parent
 * of i: then the sum over the descendants of j is 1 if row i has an entry in column j, and 0 otherwise.
 *
 * <p>A column's rows are its ancestors, so their depths name them. Threads count large subtrees, and for the columns above
 * each of those is one leaf with the rows of its root.
 */
final class ColumnCounts {

    private static final int NONE = -1;

    private final Graph graph;
    private final int[] order;
    private final int[] parent;
    private final int[] subtreeSize;
    private final int[] depthOfVertex;
    private final int[] weight;

    /** Disjoint sets: a finished column points towards its lowest unfinished ancestor. */
    private final int[] link;

    private ColumnCounts(Graph graph, int[] order, int[] parent) {
        this.graph = graph;
        this.order = order;
        this.parent = parent;
        subtreeSize = Forests.subtreeSizes(parent);
        depthOfVertex = new int[order.length];
        weight = new int[order.length];
        link = Permutations.identity(order.length);
        for (int column = order.length - 1; column >= 0; column--) {
            depthOfVertex[order[column]] = parent[column] < 0 ? 0 : depth(parent[column]) + 1;
        }
    }

    /** The columns must be in postorder. */
    static int[] of(Graph graph, int[] order, int[] parent, Workers workers) {
        ColumnCounts counts = new ColumnCounts(graph, order, parent);
        int[] roots = Forests.sharedSubtrees(parent, counts.subtreeSize, workers.parts(graph.neighbours().length));
        int[][] rowsOfRoot = new int[roots.length][];
        workers.loop(roots.length, k -> rowsOfRoot[k] = counts.countSubtree(roots[k]))
                .run();
        int[] latest = counts.noLeaves(0, order.length);
        for (int k = 0, column = 0; column < order.length; column++) {
            if (k < roots.length && column == counts.firstDescendant(roots[k])) {
                column = roots[k];
                counts.weight[column] = 1;
                for (int row : rowsOfRoot[k++]) {
                    counts.addLeaf(latest, row, column);
                }
            } else {
                counts.visit(column, latest);
            }
            counts.finish(column, latest);
        }
        return counts.weight;
    }

    private int depth(int column) {
        return depthOfVertex[order[column]];
    }

    private int firstDescendant(int column) {
        return column + 1 - subtreeSize[column];
    }

    /** For each row that a range of columns can have, by its depth, room for the latest leaf of its subtree. */
    private int[] noLeaves(int from, int to) {
        int deepest = 0;
        for (int column = from; column < to; column++) {
            deepest = Math.max(deepest, depth(column));
        }
        int[] latest = new int[deepest + 1];
        Arrays.fill(latest, NONE);
        return latest;
    }

    /** Counts the columns under a root, and returns the depths of its rows. */
    private int[] countSubtree(int root) {
        int[] latest = noLeaves(firstDescendant(root), root + 1);
        for (int column = firstDescendant(root); column < root; column++) {
            visit(column, latest);
            finish(column, latest);
        }
        visit(root, latest);
        IntList rows = new IntList();
        for (int row = 0; row < depth(root); row++) {
            if (latest[row] != NONE) {
                rows.add(row);
            }
        }
        return rows.toArray();
    }

    /** The column is a leaf for those of its rows that have no leaf among its descendants. */
    private void visit(int column, int[] latest) {
        int[] neighbours = graph.neighbours();
        int[] depths = depthOfVertex;
        int vertex = order[column];
        int depth = depths[vertex];
        int firstDescendant = firstDescendant(column);
        if (firstDescendant == column) {
            addLeaf(latest, depth, column);
        }
        for (int edge = graph.starts()[vertex], end = graph.starts()[vertex + 1]; edge < end; edge++) {
            int row = depths[neighbours[edge]];
            if (row < depth && latest[row] < firstDescendant) {
                addLeaf(latest, row, column);
            }
        }
    }

    private void finish(int column, int[] latest) {
        latest[depth(column)] = NONE;
        if (parent[column] >= 0) {
            link[column] = parent[column];
            weight[parent[column]] += weight[column] - 1;
        }
    }

    private void addLeaf(int[] latest, int row, int column) {
        weight[column]++;
        int node = latest[row];
        latest[row] = column;
        if (node != NONE) {
            while (link[node] != node) {
                link[node] = link[link[node]];
                node = link[node];
            }
            weight[node]--;
        }
    }
}
