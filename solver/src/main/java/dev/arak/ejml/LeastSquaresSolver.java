package dev.arak.ejml;

import dev.arak.Arak;
import dev.arak.LeastSquares;
import dev.arak.Options;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.DMatrixSparseCSC;
import org.ejml.interfaces.decomposition.DecompositionInterface;
import org.ejml.interfaces.linsol.LinearSolverSparse;
import org.jspecify.annotations.Nullable;

/** Least squares behind EJML's interface. */
final class LeastSquaresSolver implements LinearSolverSparse<DMatrixSparseCSC, DMatrixRMaj> {
    private final Options options;
    private boolean structureLocked;
    private @Nullable LeastSquares factor;
    private double quality;

    LeastSquaresSolver(Options options) {
        this.options = options;
    }

    @Override
    public boolean setA(DMatrixSparseCSC a) {
        quality = 0;
        if (factor != null) {
            factor.close();
        }
        if (!Arrays.stream(a.nz_values, 0, a.col_idx[a.numCols]).allMatch(Double::isFinite)) {
            return false;
        }
        SparseMatrix copy = EjmlMatrices.sparse(a);
        factor = factor == null ? Arak.leastSquares(copy, options) : factor.next(copy, options.damping());
        quality = factor.rank() == Math.min(a.numRows, a.numCols) ? 1 : 0;
        return true;
    }

    @Override
    public double quality() {
        return quality;
    }

    private DenseMatrix solve(DenseMatrix b) {
        if (factor == null) {
            throw new IllegalStateException("there is no factor: setA has failed, or was never called");
        }
        return factor.solve(b);
    }

    @Override
    public void solve(DMatrixRMaj b, DMatrixRMaj x) {
        EjmlMatrices.copy(solve(EjmlMatrices.dense(b)), x);
    }

    @Override
    public void solveSparse(DMatrixSparseCSC b, DMatrixSparseCSC x) {
        EjmlMatrices.solveByBlocks(b, solve(EjmlMatrices.dense(b, 0, 0)).rows(), this::solve, x);
    }

    @Override
    public void setStructureLocked(boolean locked) {
        structureLocked = locked;
    }

    @Override
    public boolean isStructureLocked() {
        return structureLocked;
    }

    @Override
    public boolean modifiesA() {
        return false;
    }

    @Override
    public boolean modifiesB() {
        return false;
    }

    @Override
    @SuppressWarnings({"rawtypes", "TypeParameterUnusedInFormals"}) // The signature is EJML's.
    public <D extends DecompositionInterface> @Nullable D getDecomposition() {
        return null;
    }
}
