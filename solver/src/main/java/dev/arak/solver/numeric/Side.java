package dev.arak.solver.numeric;

import dev.arak.solver.machine.Loops;
import dev.arak.solver.machine.Operation;

/**
 * How the rows, or the columns, of the caller's matrix become those of the factor.
 *
 * @param order the caller's index of each of the factor's
 * @param scales by the caller's index
 * @param orderedScales the same by the factor's index
 */
@SuppressWarnings("ArrayRecordComponent")
public record Side(int[] order, double[] scales, double[] orderedScales) {
    public static Side of(int[] order, double[] scales, Loops loops) {
        double[] ordered = new double[order.length];
        loops.each(Operation.PERMUTATION, order.length, order.length, (from, to) -> {
            for (int k = from; k < to; k++) {
                ordered[k] = scales[order[k]];
            }
        });
        return new Side(order, scales, ordered);
    }
}
