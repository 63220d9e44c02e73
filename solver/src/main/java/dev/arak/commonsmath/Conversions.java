package dev.arak.commonsmath;

import dev.arak.InaccurateSolutionException;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import org.apache.commons.math3.exception.ConvergenceException;
import org.apache.commons.math3.exception.DimensionMismatchException;
import org.apache.commons.math3.linear.DefaultRealMatrixPreservingVisitor;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.util.MathUtils;

/** Between Commons Math's types and Arak's. What does not fit is refused with that library's exceptions. */
final class Conversions {
    private Conversions() {}

    static SparseMatrix sparse(RealMatrix a) {
        SparseMatrix.Builder builder = SparseMatrix.builder(a.getRowDimension(), a.getColumnDimension());
        a.walkInOptimizedOrder(new DefaultRealMatrixPreservingVisitor() {
            @Override
            public void visit(int row, int column, double value) {
                if (value != 0) {
                    MathUtils.checkFinite(value);
                    builder.add(row, column, value);
                }
            }
        });
        return builder.build();
    }

    static DenseMatrix dense(RealVector b, int order) {
        checkRows(b.getDimension(), order);
        return finite(order, 1, b.toArray());
    }

    static DenseMatrix dense(RealMatrix b, int order) {
        checkRows(b.getRowDimension(), order);
        double[] values = new double[Math.multiplyExact(order, b.getColumnDimension())];
        for (int column = 0; column < b.getColumnDimension(); column++) {
            System.arraycopy(b.getColumn(column), 0, values, column * order, order);
        }
        return finite(order, b.getColumnDimension(), values);
    }

    static RealMatrix realMatrix(DenseMatrix x) {
        RealMatrix result = MatrixUtils.createRealMatrix(x.rows(), x.columns());
        for (int column = 0; column < x.columns(); column++) {
            result.setColumn(column, x.realColumn(column));
        }
        return result;
    }

    static ConvergenceException translate(InaccurateSolutionException inaccurate) {
        var translated = new ConvergenceException();
        translated.initCause(inaccurate);
        return translated;
    }

    private static void checkRows(int rows, int order) {
        if (rows != order) {
            throw new DimensionMismatchException(rows, order);
        }
    }

    private static DenseMatrix finite(int rows, int columns, double[] values) {
        MathUtils.checkFinite(values);
        return DenseMatrix.of(rows, columns, values);
    }
}
