package dev.arak.commonsmath;

import dev.arak.Factorization;
import dev.arak.InaccurateSolutionException;
import dev.arak.Transpose;
import dev.arak.matrix.DenseMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.RealLinearOperator;
import org.apache.commons.math3.linear.RealVector;

/** x ↦ A⁻¹·x, by one pass through a factor. */
final class InverseOperator extends RealLinearOperator {
    private final Factorization factorization;
    private final int order;

    InverseOperator(Factorization factorization, int order) {
        this.factorization = factorization;
        this.order = order;
    }

    @Override
    public int getRowDimension() {
        return order;
    }

    @Override
    public int getColumnDimension() {
        return order;
    }

    @Override
    public boolean isTransposable() {
        return true;
    }

    @Override
    public RealVector operate(RealVector x) {
        return apply(x, Transpose.NONE);
    }

    @Override
    public RealVector operateTranspose(RealVector x) {
        return apply(x, Transpose.PLAIN);
    }

    private RealVector apply(RealVector x, Transpose transpose) {
        try {
            DenseMatrix image = factorization.solveUnchecked(Conversions.dense(x, order), transpose);
            return new ArrayRealVector(image.realColumn(0), false);
        } catch (InaccurateSolutionException overflow) {
            throw Conversions.translate(overflow);
        }
    }
}
