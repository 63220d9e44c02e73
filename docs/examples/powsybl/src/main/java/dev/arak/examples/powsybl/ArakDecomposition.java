package dev.arak.examples.powsybl;

import com.powsybl.math.matrix.DenseMatrix;
import com.powsybl.math.matrix.LUDecomposition;
import com.powsybl.math.matrix.MatrixException;
import com.powsybl.math.matrix.SparseMatrix;
import dev.arak.Arak;
import dev.arak.Factorization;
import dev.arak.SolverException;
import dev.arak.Transpose;
import dev.arak.matrix.SparseLayout;
import dev.arak.matrix.Symmetry;
import java.util.Arrays;

/** One pattern, whose values PowSyBl overwrites from step to step. Its solves are in place, and make no garbage. */
final class ArakDecomposition implements LUDecomposition {
    /** PowSyBl hides the buffer of a dense matrix, so its columns pass through an array, so many at a time. */
    private static final int BLOCK = 32;

    private final SparseMatrix jacobian;
    private final int order;
    private final SparseLayout layout;
    private final Factorization factorization;
    private double[] block = {};

    ArakDecomposition(SparseMatrix jacobian) {
        this.jacobian = jacobian;
        order = jacobian.getColumnCount();
        if (jacobian.getRowCount() != order
                || Arrays.stream(jacobian.getColumnStart()).anyMatch(start -> start < 0)) {
            throw new MatrixException("the matrix is not square, or has an empty column");
        }
        try {
            layout = SparseLayout.ofCompressedColumns(
                    order, Symmetry.GENERAL, jacobian.getColumnStart(), jacobian.getRowIndices(), 0);
            var first = layout.matrix(jacobian.getValues());
            factorization = Arak.analyze(first).factorize(first);
        } catch (SolverException | IllegalArgumentException failure) {
            throw new MatrixException(failure);
        }
    }

    /** Arak tests the old pivots at each step, so it may always start from them. */
    @Override
    public void update(boolean allowIncrementalUpdate) {
        if (jacobian.getValueCount() != layout.entries()) {
            throw new MatrixException("the pattern has changed since the decomposition");
        }
        try {
            factorization.refactorize(layout, jacobian.getValues());
        } catch (SolverException | IllegalArgumentException failure) {
            throw new MatrixException(failure);
        }
    }

    @Override
    public void solve(double[] b) {
        solve(b, 1, Transpose.NONE);
    }

    @Override
    public void solve(DenseMatrix b) {
        solve(b, Transpose.NONE);
    }

    private void solve(DenseMatrix b, Transpose transpose) {
        block = block.length > 0 ? block : new double[BLOCK * order];
        for (int first = 0; first < b.getColumnCount(); first += BLOCK) {
            int columns = Math.min(BLOCK, b.getColumnCount() - first);
            for (int at = 0; at < columns * order; at++) {
                block[at] = b.get(at % order, first + at / order);
            }
            solve(block, columns, transpose);
            for (int at = 0; at < columns * order; at++) {
                b.set(at % order, first + at / order, block[at]);
            }
        }
    }

    /** A load flow that diverges comes to values that are not finite, and PowSyBl expects its own exception for those. */
    private void solve(double[] b, int columns, Transpose transpose) {
        try {
            factorization.solve(b, columns, order, transpose);
        } catch (SolverException | IllegalArgumentException | IllegalStateException failure) {
            throw new MatrixException(failure);
        }
    }

    @Override
    public void solveTransposed(double[] b) {
        solve(b, 1, Transpose.PLAIN);
    }

    @Override
    public void solveTransposed(DenseMatrix b) {
        solve(b, Transpose.PLAIN);
    }

    @Override
    public void close() {
        factorization.close();
    }
}
