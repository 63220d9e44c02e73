package dev.arak;

import dev.arak.matrix.SparseMatrix;

/**
 * A factor as plain matrices: (L·D·U)(i, j) = r(p(i))·A(p(i), q(j))·c(q(j)). For the symmetric methods q is p, c is r, and U is
 * the transpose of L, conjugated if A is Hermitian. Each array that is returned is a new copy.
 *
 * @param lower L, with ones on its diagonal
 * @param diagonal D, which is diagonal but for the 2×2 pivots
 * @param upper U, with ones on its diagonal
 * @param rowOrder p
 * @param columnOrder q
 * @param rowScales r, by A's rows; all are powers of two
 * @param columnScales c, by A's columns
 */
@SuppressWarnings("ArrayRecordComponent")
public record TriangularFactors(
        SparseMatrix lower,
        SparseMatrix diagonal,
        SparseMatrix upper,
        int[] rowOrder,
        int[] columnOrder,
        double[] rowScales,
        double[] columnScales) {

    @Override
    public int[] rowOrder() {
        return rowOrder.clone();
    }

    @Override
    public int[] columnOrder() {
        return columnOrder.clone();
    }

    @Override
    public double[] rowScales() {
        return rowScales.clone();
    }

    @Override
    public double[] columnScales() {
        return columnScales.clone();
    }
}
