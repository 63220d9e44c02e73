package dev.arak.kernels;

/**
 * Gives each pivot of a quasi-definite matrix the sign that it must have, in place of a search for pivots.
 *
 * @param signs 1 or -1 for each unknown
 * @param threshold what a pivot of the unscaled matrix must exceed, in the direction of its sign
 * @param replacement the size of the pivot that takes the place of one that does not
 * @param order the unknown in each of the factor's columns
 * @param scales the scale of each unknown, and of its equation
 */
@SuppressWarnings("ArrayRecordComponent")
public record SignedPivots(int[] signs, double threshold, double replacement, int[] order, double[] scales) {
    /** The pivot to use in a column of the scaled matrix. A NaN stays one. */
    public double settled(int column, double pivot) {
        int unknown = order[column];
        double scale = scales[unknown];
        return signs[unknown] * pivot <= threshold * scale * scale
                ? signs[unknown] * replacement * scale * scale
                : pivot;
    }
}
