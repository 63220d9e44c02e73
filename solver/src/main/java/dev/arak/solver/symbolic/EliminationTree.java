package dev.arak.solver.symbolic;

import dev.arak.ordering.Graph;
import dev.arak.scheduler.Runner;
import java.util.Arrays;

/** What an order does to a graph: the tree of the factor's columns, in postorder, and the length of each column. */
public final class EliminationTree {
    /** The vertex of each column: the order asked for, rearranged without any change in fill. */
    final int[] order;

    final int[] parent;

    /** The entries in each column of L, with the diagonal. */
    final int[] counts;

    /** The columns from here on are a Schur complement, and share no supernode with the others. */
    final int end;

    public EliminationTree(Graph graph, int[] requested) {
        this(graph, requested, requested.length);
    }

    /** @param end the first of the last columns, which must be adjacent to all the later ones */
    public EliminationTree(Graph graph, int[] requested, int end) {
        this.end = end;
        int[] unordered = parents(graph, requested);
        int[] position = Forests.postorderPositions(unordered);
        order = Permutations.gather(requested, Permutations.inverse(position));
        parent = Forests.relabel(unordered, position);
        Runner.checkCancelled();
        counts = ColumnCounts.of(graph, order, parent);
    }

    private EliminationTree(int[] order, int[] parent, int[] counts) {
        this.order = order;
        this.parent = parent;
        this.counts = counts;
        end = order.length;
    }

    /** The whole trees that lie from one column on, with other names for their vertices. */
    public EliminationTree from(int first, int[] vertices) {
        int[] parents = new int[vertices.length];
        for (int column = 0; column < parents.length; column++) {
            parents[column] = Math.max(-1, parent[first + column] - first);
        }
        return new EliminationTree(vertices, parents, Arrays.copyOfRange(counts, first, first + vertices.length));
    }

    /** Liu's algorithm, with path compression. */
    private static int[] parents(Graph graph, int[] order) {
        int[] position = Permutations.inverse(order);
        int[] parent = new int[order.length];
        int[] top = new int[order.length];
        for (int column = 0; column < order.length; column++) {
            parent[column] = -1;
            top[column] = column;
            adopt(graph, order[column], column, position, parent, top);
        }
        return parent;
    }

    /** The column becomes the parent of each tree that holds an earlier neighbour of its vertex. */
    private static void adopt(Graph graph, int vertex, int column, int[] position, int[] parent, int[] top) {
        int[] neighbours = graph.neighbours();
        for (int edge = graph.starts()[vertex], end = graph.starts()[vertex + 1]; edge < end; edge++) {
            for (int node = position[neighbours[edge]], above; node < column; node = above) {
                above = top[node];
                top[node] = column;
                if (above == node) {
                    parent[node] = column;
                    break;
                }
            }
        }
    }

    /** The entries of L. */
    public long nonzeros() {
        long sum = 0;
        for (int count : counts) {
            sum += count;
        }
        return sum;
    }

    /** The sum of the squared column counts: the operations of a real Cholesky factorization. */
    public double flops() {
        double sum = 0;
        for (int count : counts) {
            sum += (double) count * count;
        }
        return sum;
    }

    /** The vertex of each column; not a copy. */
    public int[] order() {
        return order;
    }

    public int count(int column) {
        return counts[column];
    }

    public int longestColumn() {
        int most = 0;
        for (int count : counts) {
            most = Math.max(most, count);
        }
        return most;
    }
}
