package dev.arak.solver.driver;

import dev.arak.matrix.DenseMatrix;

/**
 * A solution that has met the tolerance.
 *
 * @param convergence the worst column's backward error after each solve that was kept
 */
@SuppressWarnings("ArrayRecordComponent")
public record Solved(
        DenseMatrix x, double[] convergence, double componentwiseError, int refinementSteps, double tolerance) {}
