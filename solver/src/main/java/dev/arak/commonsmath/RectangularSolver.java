package dev.arak.commonsmath;

import dev.arak.InaccurateSolutionException;
import dev.arak.LeastSquares;
import dev.arak.matrix.DenseMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.DecompositionSolver;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;

/** Least squares behind Commons Math's interface. */
record RectangularSolver(LeastSquares factor, int rows, int columns) implements DecompositionSolver {
    @Override
    public boolean isNonSingular() {
        return factor.rank() == Math.min(rows, columns);
    }

    @Override
    public RealVector solve(RealVector b) {
        return new ArrayRealVector(solve(Conversions.dense(b, rows)).realColumn(0), false);
    }

    @Override
    public RealMatrix solve(RealMatrix b) {
        return Conversions.realMatrix(solve(Conversions.dense(b, rows)));
    }

    private DenseMatrix solve(DenseMatrix b) {
        try {
            return factor.solve(b);
        } catch (InaccurateSolutionException inaccurate) {
            throw Conversions.translate(inaccurate);
        }
    }

    @Override
    public RealMatrix getInverse() {
        return solve(MatrixUtils.createRealIdentityMatrix(rows));
    }
}
