package dev.arak.solver.numeric;

import dev.arak.solver.symbolic.Permutations;

/**
 * How the rows, or the columns, of the caller's matrix become those of the factor.
 *
 * @param order the caller's index of each of the factor's
 * @param scales by the caller's index
 * @param orderedScales the same by the factor's index
 */
@SuppressWarnings("ArrayRecordComponent")
public record Side(int[] order, double[] scales, double[] orderedScales) {
    public static Side of(int[] order, double[] scales) {
        return new Side(order, scales, Permutations.gather(scales, order));
    }
}
