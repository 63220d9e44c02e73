package dev.arak;

import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.uses.PlainFactors;

/**
 * A factor as plain matrices: (L·D·U)(i, j) = r(p(i))·A(p(i), q(j))·c(q(j)), with the orders p and q and the scales r and c.
 * For the symmetric methods q is p, c is r, and U is the transpose of L, conjugated if A is Hermitian. Each array is a new copy.
 */
public final class TriangularFactors {
    private final PlainFactors factors;

    TriangularFactors(PlainFactors factors) {
        this.factors = factors;
    }

    /** Returns L, which is lower triangular with ones on its diagonal. */
    public SparseMatrix lower() {
        return factors.lower();
    }

    /** Returns D, which is diagonal but for the 2×2 pivots. */
    public SparseMatrix diagonal() {
        return factors.diagonal();
    }

    /** Returns U, which is upper triangular with ones on its diagonal. */
    public SparseMatrix upper() {
        return factors.upper();
    }

    /** Returns p. */
    public int[] rowOrder() {
        return factors.rowOrder().clone();
    }

    /** Returns q. */
    public int[] columnOrder() {
        return factors.columnOrder().clone();
    }

    /** Returns r, by A's rows. All are powers of two. */
    public double[] rowScales() {
        return factors.scaling().rows().clone();
    }

    /** Returns c, by A's columns. */
    public double[] columnScales() {
        return factors.scaling().columns().clone();
    }
}
