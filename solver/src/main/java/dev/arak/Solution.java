package dev.arak;

import dev.arak.matrix.DenseMatrix;

/**
 * A solution with its errors. They meet the tolerance, unless it comes from {@link Factorization#solveBestEffort} or an
 * {@link InaccurateSolutionException}.
 *
 * @param x complex if the matrix or the right-hand side is
 * @param convergence the worst column's backward error after the first solve, and after each correction that was kept
 * @param componentwiseBackwardError the largest |b − A·x|ᵢ / (|A|·|x| + |b|)ᵢ over all rows and columns: the share by which
 *     each entry of A and b would have to change for x to be exact. A row whose terms are all negligible is held against its
 *     norm times that of x instead. It meets the tolerance too, unless the matrix is singular to working precision and that
 *     is allowed.
 * @param refinementSteps the solves after the first that went into the column that needed most
 * @param tolerance the backward error that was asked for
 */
@SuppressWarnings("ArrayRecordComponent")
public record Solution(
        DenseMatrix x, double[] convergence, double componentwiseBackwardError, int refinementSteps, double tolerance) {

    /** Returns ‖b − A·x‖ / (‖A‖·‖x‖ + ‖b‖) in infinity norms, for the worst column. */
    public double backwardError() {
        return convergence[convergence.length - 1];
    }

    @Override
    public double[] convergence() {
        return convergence.clone();
    }
}
