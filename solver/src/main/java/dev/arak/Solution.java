package dev.arak;

import dev.arak.matrix.DenseMatrix;

/** A solution that has met the tolerance. */
public final class Solution {
    private final DenseMatrix x;
    private final double[] convergence;
    private final int refinementSteps;
    private final double tolerance;

    Solution(DenseMatrix x, double[] convergence, int refinementSteps, double tolerance) {
        this.tolerance = tolerance;
        this.x = x;
        this.convergence = convergence;
        this.refinementSteps = refinementSteps;
    }

    /** Returns X, which is complex if the matrix or the right-hand side is. */
    public DenseMatrix x() {
        return x;
    }

    /** Returns ‖b − A·x‖ / (‖A‖·‖x‖ + ‖b‖) in infinity norms, for the worst column. */
    public double backwardError() {
        return convergence[convergence.length - 1];
    }

    /** Returns the backward error that was asked for. */
    public double tolerance() {
        return tolerance;
    }

    /** Returns the worst column's backward error after the first solve, and after each correction that was kept. */
    public double[] convergence() {
        return convergence.clone();
    }

    /** Returns the solves after the first that went into the column that needed most. */
    public int refinementSteps() {
        return refinementSteps;
    }
}
