package dev.arak;

import dev.arak.matrix.DenseMatrix;

/**
 * Eigenvalues, and their vectors.
 *
 * @param values in ascending order, each as often as it is multiple
 * @param vectors a column for each value; they are orthonormal under M, or for buckling under K
 * @param backwardError for the worst pair, no less than ‖K·x − λ·M·x‖ / ((‖K‖ + |λ|·‖M‖)·‖x‖)
 */
@SuppressWarnings("ArrayRecordComponent")
public record Eigenpairs(double[] values, DenseMatrix vectors, double backwardError) {
    /** Returns a copy of the eigenvalues. */
    @Override
    public double[] values() {
        return values.clone();
    }
}
