package dev.arak.solver.engine;

import dev.arak.matrix.SparseMatrix;

/**
 * The order of elimination, and the fill that it leads to.
 *
 * @param rowOrder the equation in each row of the factor
 * @param columnOrder the unknown in each column
 * @param permutesRows whether the rows have an order of their own, which only LU can follow
 * @param nonzeros the entries of L
 * @param flops the sum of the squares of L's column counts
 */
@SuppressWarnings("ArrayRecordComponent")
public record Outline(
        Numerics.Ordering ordering,
        int[] rowOrder,
        int[] columnOrder,
        boolean permutesRows,
        long nonzeros,
        double flops) {
    /** A matrix as a factorization in this order takes it. */
    public Problem problem(SparseMatrix a, Numerics numerics) {
        return Problem.of(a, permutesRows ? Numerics.Method.LU : numerics.method(), numerics);
    }
}
