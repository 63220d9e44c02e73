package dev.arak.solver.sparse;

import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.symbolic.Patterns;
import dev.arak.solver.symbolic.Permutations;
import dev.arak.solver.triangular.PivotedForm;

/**
 * The irreducible pieces of a matrix: the connected components of its diagonal blocks. A solution is dense in every piece
 * that it reaches, so only small pieces can make it sparse.
 */
final class Pieces {
    /** A sparse solve takes about so many times as long for an unknown as a dense one. */
    static final int SLOWER = 8;

    private Pieces() {}

    /** Whether each pivot lies in a small piece. */
    static boolean[] small(PivotedForm form) {
        SparseMatrix a = form.problem.matrix();
        int[] blockOf = Patterns.owners(form.blockStarts);
        int[] link = Permutations.identity(a.rows());
        for (int column = 0; column < a.columns(); column++) {
            int pivot = form.columnPosition[column];
            for (int entry = a.columnStart(column), end = a.columnStart(column + 1); entry < end; entry++) {
                int other = form.rowPosition[a.rowIndex(entry)];
                if (blockOf[other] == blockOf[pivot]) {
                    link[root(link, other)] = root(link, pivot);
                }
            }
        }
        int[] sizes = new int[link.length];
        for (int pivot = 0; pivot < link.length; pivot++) {
            sizes[root(link, pivot)]++;
        }
        boolean[] small = new boolean[link.length];
        for (int pivot = 0; pivot < link.length; pivot++) {
            small[pivot] = sizes[root(link, pivot)] <= link.length / SLOWER;
        }
        return small;
    }

    private static int root(int[] link, int node) {
        while (link[node] != node) {
            link[node] = link[link[node]];
            node = link[node];
        }
        return node;
    }
}
