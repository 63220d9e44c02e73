package dev.arak.ejml;

import dev.arak.matrix.SparseLayout;
import dev.arak.matrix.Symmetry;
import java.util.Arrays;
import org.ejml.data.DMatrixSparseCSC;

/** The layout of a square EJML matrix, with a copy of its indices to tell whether a later matrix has the same. */
final class ColumnPattern {
    final SparseLayout layout;
    private final int[] starts;
    private final int[] rows;

    ColumnPattern(DMatrixSparseCSC a, Symmetry symmetry) {
        layout = SparseLayout.ofCompressedColumns(a.numCols, symmetry, a.col_idx, a.nz_rows, 0);
        starts = Arrays.copyOf(a.col_idx, a.numCols + 1);
        rows = Arrays.copyOf(a.nz_rows, layout.entries());
    }

    boolean describes(DMatrixSparseCSC a) {
        return Arrays.equals(starts, 0, starts.length, a.col_idx, 0, a.numCols + 1)
                && Arrays.equals(rows, 0, rows.length, a.nz_rows, 0, rows.length);
    }
}
