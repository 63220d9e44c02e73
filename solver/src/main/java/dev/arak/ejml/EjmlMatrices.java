package dev.arak.ejml;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.SparseStorage;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.DMatrixSparseCSC;

/** Matrices from EJML's, and solutions into them. */
final class EjmlMatrices {
    /** The columns of a sparse right-hand side that are made dense at once. */
    private static final int BLOCK = 32;

    private EjmlMatrices() {}

    static DenseMatrix dense(DMatrixRMaj b) {
        double[] values = new double[b.getNumElements()];
        for (int row = 0; row < b.numRows; row++) {
            for (int column = 0; column < b.numCols; column++) {
                values[row + column * b.numRows] = b.unsafe_get(row, column);
            }
        }
        return DenseMatrix.of(b.numRows, b.numCols, values);
    }

    /** The columns of B in [from, to). */
    static DenseMatrix dense(DMatrixSparseCSC b, int from, int to) {
        double[] values = new double[Math.multiplyExact(b.numRows, to - from)];
        for (int column = from; column < to; column++) {
            for (int entry = b.col_idx[column]; entry < b.col_idx[column + 1]; entry++) {
                values[b.nz_rows[entry] + (column - from) * b.numRows] += b.nz_values[entry];
            }
        }
        return DenseMatrix.of(b.numRows, to - from, values);
    }

    static void solveByBlocks(DMatrixSparseCSC b, int unknowns, UnaryOperator<DenseMatrix> solver, DMatrixSparseCSC x) {
        var solution = new DMatrixSparseCSC(unknowns, b.numCols, 0);
        for (int from = 0; from < b.numCols; from += BLOCK) {
            append(solver.apply(dense(b, from, Math.min(from + BLOCK, b.numCols))), solution, from);
        }
        solution.indicesSorted = true;
        x.setTo(solution);
    }

    /** EJML allows rows in any order, but most are sorted and need no assembly. */
    static SparseMatrix sparse(DMatrixSparseCSC a) {
        int entries = a.col_idx[a.numCols];
        if (ascends(a)) {
            return new SparseStorage(
                            a.numRows,
                            Symmetry.GENERAL,
                            Arrays.copyOf(a.col_idx, a.numCols + 1),
                            Arrays.copyOf(a.nz_rows, entries),
                            Arrays.copyOf(a.nz_values, entries),
                            null)
                    .seal();
        }
        SparseMatrix.Builder builder = SparseMatrix.builder(a.numRows, a.numCols);
        for (int column = 0; column < a.numCols; column++) {
            for (int entry = a.col_idx[column]; entry < a.col_idx[column + 1]; entry++) {
                builder.add(a.nz_rows[entry], column, a.nz_values[entry]);
            }
        }
        return builder.build();
    }

    private static boolean ascends(DMatrixSparseCSC a) {
        for (int column = 0; column < a.numCols; column++) {
            for (int entry = a.col_idx[column] + 1; entry < a.col_idx[column + 1]; entry++) {
                if (a.nz_rows[entry] <= a.nz_rows[entry - 1]) {
                    return false;
                }
            }
        }
        return true;
    }

    static void copy(SparseMatrix solution, DMatrixSparseCSC x) {
        x.reshape(solution.rows(), solution.columns(), solution.storedEntries());
        SparseStorage storage = SparseStorage.of(solution);
        System.arraycopy(storage.columnStarts(), 0, x.col_idx, 0, solution.columns() + 1);
        System.arraycopy(storage.rowIndices(), 0, x.nz_rows, 0, solution.storedEntries());
        System.arraycopy(storage.real(), 0, x.nz_values, 0, solution.storedEntries());
        x.nz_length = solution.storedEntries();
        x.indicesSorted = true;
    }

    static void copy(DenseMatrix solution, DMatrixRMaj x) {
        x.reshape(solution.rows(), solution.columns());
        for (int row = 0; row < x.numRows; row++) {
            for (int column = 0; column < x.numCols; column++) {
                x.unsafe_set(row, column, solution.real(row, column));
            }
        }
    }

    /** Adds the block's nonzeros to X, whose columns before {@code from} are complete and whose others are empty. */
    private static void append(DenseMatrix block, DMatrixSparseCSC x, int from) {
        for (int column = 0; column < block.columns(); column++) {
            int room = Math.addExact(x.nz_length, block.rows());
            if (room > x.nz_values.length) {
                x.growMaxLength(Math.max(room, x.nz_length + x.nz_length / 2), true);
            }
            for (int row = 0; row < block.rows(); row++) {
                if (block.real(row, column) != 0) {
                    x.nz_rows[x.nz_length] = row;
                    x.nz_values[x.nz_length++] = block.real(row, column);
                }
            }
            x.col_idx[from + column + 1] = x.nz_length;
        }
    }
}
