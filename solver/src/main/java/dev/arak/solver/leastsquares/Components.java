package dev.arak.solver.leastsquares;

import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.symbolic.Permutations;
import dev.arak.solver.vectors.Vector;
import java.util.Arrays;

/** The separate problems in a matrix: columns belong together if a chain of rows joins them. All are worked on at once. */
final class Components {
    final int count;

    /** The component of each column. */
    final int[] of;

    private final Rectangle t;
    private final int[] starts;
    private final int[] columns;

    Components(Rectangle t) {
        this.t = t;
        int[] root = Permutations.identity(t.columns());
        SparseMatrix byRows = t.adjoint();
        for (int row = 0; row < t.rows(); row++) {
            for (int entry = byRows.columnStart(row) + 1; entry < byRows.columnStart(row + 1); entry++) {
                int one = find(root, byRows.rowIndex(entry - 1));
                int other = find(root, byRows.rowIndex(entry));
                root[Math.max(one, other)] = Math.min(one, other);
            }
        }
        of = new int[root.length];
        int found = 0;
        for (int column = 0; column < root.length; column++) {
            of[column] = root[column] == column ? found++ : of[root[column]];
        }
        count = found;
        columns = Permutations.sortedBy(of, count);
        starts = new int[count + 1];
        for (int part : of) {
            starts[part + 1]++;
        }
        Permutations.accumulate(starts);
    }

    private static int find(int[] root, int column) {
        int at = column;
        while (root[at] != at) {
            root[at] = root[root[at]];
            at = root[at];
        }
        return at;
    }

    /** Its columns, ascending. */
    int[] columns(int part) {
        return Arrays.copyOfRange(columns, starts[part], starts[part + 1]);
    }

    /** For each component, the length of its part of a vector over the rows. */
    double[] lengths(Vector image) {
        double[] squares = new double[count];
        for (int row = 0; row < t.rows(); row++) {
            int entry = t.adjoint().columnStart(row);
            if (entry < t.adjoint().columnStart(row + 1)) {
                squares[of[t.adjoint().rowIndex(entry)]] += image.abs(row) * image.abs(row);
            }
        }
        return Arrays.stream(squares).map(Math::sqrt).toArray();
    }
}
