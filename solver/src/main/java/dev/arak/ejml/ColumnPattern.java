package dev.arak.ejml;

import dev.arak.matrix.SparseLayout;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.Triangle;
import java.util.Arrays;
import org.ejml.data.DMatrixSparseCSC;

/** The layout of a square EJML matrix, with a copy of its indices to tell whether a later matrix has the same. */
final class ColumnPattern {
    final SparseLayout layout;
    private final int[] starts;
    private final int[] rows;
    private final boolean upperOnly;

    ColumnPattern(DMatrixSparseCSC a, Symmetry symmetry, boolean upperOnly) {
        this.upperOnly = upperOnly;
        SparseLayout whole = SparseLayout.ofCompressedColumns(a.numCols, symmetry, a.col_idx, a.nz_rows, 0);
        layout = upperOnly ? whole.only(Triangle.UPPER) : whole;
        starts = Arrays.copyOf(a.col_idx, a.numCols + 1);
        rows = Arrays.copyOf(a.nz_rows, layout.entries());
    }

    boolean describes(DMatrixSparseCSC a) {
        return Arrays.equals(starts, 0, starts.length, a.col_idx, 0, a.numCols + 1)
                && Arrays.equals(rows, 0, rows.length, a.nz_rows, 0, rows.length);
    }

    /** Whether all the values that are read are finite. */
    boolean isFinite(double[] values) {
        for (int column = 0; column + 1 < starts.length; column++) {
            for (int entry = starts[column]; entry < starts[column + 1]; entry++) {
                if (!Double.isFinite(values[entry]) && (!upperOnly || rows[entry] <= column)) {
                    return false;
                }
            }
        }
        return true;
    }
}
