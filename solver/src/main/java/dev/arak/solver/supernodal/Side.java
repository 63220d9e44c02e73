package dev.arak.solver.supernodal;

import dev.arak.solver.machine.Loops;
import dev.arak.solver.machine.Operation;
import dev.arak.solver.symbolic.Permutations;

/**
 * How the rows, or the columns, of the caller's matrix become those of the factor.
 *
 * @param order the caller's index of each of the factor's
 * @param position the factor's index of each of the caller's
 * @param scales by the caller's index
 */
@SuppressWarnings("ArrayRecordComponent")
public record Side(int[] order, int[] position, double[] scales) {
    public static Side of(int[] order, double[] scales) {
        return new Side(order, Permutations.inverse(order), scales);
    }

    /** The scales by the factor's index. */
    public double[] orderedScales(Loops loops) {
        double[] ordered = new double[order.length];
        loops.each(Operation.PERMUTATION, order.length, order.length, (from, to) -> {
            for (int k = from; k < to; k++) {
                ordered[k] = scales[order[k]];
            }
        });
        return ordered;
    }
}
