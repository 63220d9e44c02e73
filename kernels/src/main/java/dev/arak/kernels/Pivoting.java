package dev.arak.kernels;

/**
 * What makes a pivot acceptable.
 *
 * @param threshold u in (0, ½]: no entry of L may exceed 1/u
 * @param floor zero to delay a column that has no acceptable pivot; otherwise nothing is delayed, only the diagonal
 *     block is searched, and a column whose entries there are all below this size gets a pivot of this size
 * @param end the panels from this column on get their updates but are not eliminated, which leaves a Schur complement
 */
public record Pivoting(double threshold, double floor, int end) {
    public Pivoting(double threshold, double floor) {
        this(threshold, floor, Integer.MAX_VALUE);
    }

    public boolean delays() {
        return floor == 0;
    }
}
