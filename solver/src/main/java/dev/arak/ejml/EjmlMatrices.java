package dev.arak.ejml;

import dev.arak.matrix.DenseMatrix;
import java.util.function.UnaryOperator;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.DMatrixSparseCSC;

/** Right-hand sides from EJML's matrices, and solutions into them. */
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
