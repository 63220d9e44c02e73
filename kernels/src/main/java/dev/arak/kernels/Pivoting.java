package dev.arak.kernels;

/**
 * What makes a pivot acceptable.
 *
 * @param threshold u in (0, ½]: no entry of L may exceed 1/u
 * @param floor zero to delay a column that has no acceptable pivot; otherwise nothing is delayed, only the diagonal
 *     block is searched, and a column whose entries there are all below this size gets a pivot of this size
 */
public record Pivoting(double threshold, double floor) {
    public boolean delays() {
        return floor == 0;
    }
}
