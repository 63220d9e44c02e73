package dev.arak.solver.symbolic;

import dev.arak.ordering.Graph;
import dev.arak.scheduler.Runner;
import dev.arak.threads.Workers;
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
        this(graph, requested, requested.length, Workers.ONE);
    }

    /** @param end the first of the last columns, which must be adjacent to all the later ones */
    public EliminationTree(Graph graph, int[] requested, int end, Workers workers) {
        this.end = end;
        int[] unordered = Parents.of(graph, requested, workers);
        int[] position = Forests.postorderPositions(unordered);
        order = Permutations.gather(requested, Permutations.inverse(position));
        parent = Forests.relabel(unordered, position);
        Runner.checkCancelled();
        counts = ColumnCounts.of(graph, order, parent, workers);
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
