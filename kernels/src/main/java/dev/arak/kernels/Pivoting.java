package dev.arak.kernels;

import org.jspecify.annotations.Nullable;

/**
 * What makes a pivot acceptable.
 *
 * @param threshold u in (0, ½], or for LU up to 1: no entry of L may exceed 1/u
 * @param floor zero to delay a column that has no acceptable pivot; otherwise nothing is delayed, only the diagonal
 *     block is searched, and a column whose entries there are all below this size gets a pivot of this size
 * @param rook whether LU holds U to the threshold too, by looking at a pivot's row as well as at its column
 * @param end the panels from this column on get their updates but are not eliminated, which leaves a Schur complement
 * @param signs if there are any, nothing is searched or delayed
 */
public record Pivoting(
        double threshold,
        double floor,
        boolean rook,
        int end,
        @Nullable SignedPivots signs) {
    public Pivoting(double threshold, double floor) {
        this(threshold, floor, false, Integer.MAX_VALUE, null);
    }

    public boolean delays() {
        return floor == 0 && signs == null;
    }

    public Pivoting until(int column) {
        return new Pivoting(threshold, floor, rook, column, signs);
    }
}
