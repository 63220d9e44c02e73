package dev.arak;

import dev.arak.matrix.DenseMatrix;
import dev.arak.solver.driver.Solved;

/** A solution that has met the tolerance. */
public final class Solution {
    private final Solved solved;

    Solution(Solved solved) {
        this.solved = solved;
    }

    /** Returns X, which is complex if the matrix or the right-hand side is. */
    public DenseMatrix x() {
        return solved.x();
    }

    /** Returns ‖b − A·x‖ / (‖A‖·‖x‖ + ‖b‖) in infinity norms, for the worst column. */
    public double backwardError() {
        return solved.convergence()[solved.convergence().length - 1];
    }

    /**
     * Returns the largest |b − A·x|ᵢ / (|A|·|x| + |b|)ᵢ over all rows and columns: the share by which each entry of A and b
     * would have to change for x to be exact. A row whose terms are all negligible is held against its norm times that of x
     * instead. This error meets the tolerance too, unless the matrix is singular to working precision and that is allowed.
     */
    public double componentwiseBackwardError() {
        return solved.componentwiseError();
    }

    /** Returns the backward error that was asked for. */
    public double tolerance() {
        return solved.tolerance();
    }

    /** Returns the worst column's backward error after the first solve, and after each correction that was kept. */
    public double[] convergence() {
        return solved.convergence().clone();
    }

    /** Returns the solves after the first that went into the column that needed most. */
    public int refinementSteps() {
        return solved.refinementSteps();
    }
}
