package dev.arak.kernels.fp64.pivot;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;

import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.store.Panel;

/**
 * Eliminates the leading columns of a small real head in place, for as long as the diagonal gives good pivots. Such
 * heads are most of a very sparse factor and mostly zeros, which these loops skip and a {@link Front} cannot.
 */
final class SmallHead {
    private static final int LARGEST = 24;

    private SmallHead() {}

    /**
     * Leaves the other columns up to date.
     *
     * @param growth the most by which an entry may exceed its pivot, if the form pivots
     * @param least the smallest pivot to take
     */
    static void eliminate(Panel panel, double growth, double least) {
        if (panel.size > LARGEST || panel.lower.planes != 1) {
            return;
        }
        for (int j = 0; j < panel.size; j++) {
            double pivot = panel.lower.data[panel.lower.at(j, j)];
            double size = panel.form.pivots() ? Math.abs(pivot) : pivot;
            if (!(size >= least && size <= Double.MAX_VALUE)
                    || (panel.form.pivots() && exceeds(panel, j, growth * size))) {
                return;
            }
            panel.setPivot(pivot, 0);
            eliminate(panel, j, panel.inverse.diagonal[j]);
            panel.eliminated++;
        }
    }

    private static boolean exceeds(Panel panel, int column, double limit) {
        boolean exceeds = false;
        for (int i = column + 1; i < panel.size; i++) {
            exceeds |= Math.abs(panel.lower.data[panel.lower.at(i, column)]) > limit;
        }
        return exceeds;
    }

    /** From the last row up, so that the rows from k on are scaled when column k needs them. */
    private static void eliminate(Panel panel, int column, double inverse) {
        double[] data = panel.lower.data;
        for (int k = panel.size - 1; k > column; k--) {
            int inLower = panel.lower.at(k, column);
            int inUpper = panel.upper.at(k, column);
            double l = data[inLower];
            double u = data[inUpper];
            if (l != 0 || u != 0) {
                data[inLower] = l * inverse;
                data[inUpper] = u * inverse;
                subtract(panel.lower, column, u, k, panel.size);
                if (inUpper != inLower) {
                    subtract(panel.upper, column, l, k, panel.size);
                }
            }
        }
    }

    private static void subtract(Block block, int column, double factor, int k, int rows) {
        double[] data = block.data;
        for (int i = k; i < rows; i++) {
            int row = block.rowAt(i);
            data[row + k * ROWS] -= data[row + column * ROWS] * factor;
        }
    }
}
