package dev.arak.kernels.fp64.pivot;

import dev.arak.kernels.Form;
import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.store.Panel;

/** Row and column exchanges within the head of a partly eliminated panel, which is stored as lower triangles. */
final class Exchange {
    private Exchange() {}

    /**
     * Moves the entry (row, column) to the diagonal at {@code position}, in the first {@code rows} rows of the panel.
     * A symmetric form has row = column.
     */
    static void bring(Panel panel, int position, int row, int column, int rows) {
        if (panel.form == Form.GETRF) {
            oneSided(panel, 0, position, row, rows);
            oneSided(panel, 1, position, column, rows);
        } else if (row != position) {
            symmetric(panel, position, row, rows);
        }
    }

    /** Exchanges rows i < k of A (side 0) or of Aᵀ (side 1). */
    private static void oneSided(Panel panel, int side, int i, int k, int rows) {
        if (i == k) {
            return;
        }
        Block block = panel.block(side);
        Block twin = panel.block(1 - side);
        for (int column = 0; column < rows; column++) {
            block.swap(entry(panel, block, twin, i, column), entry(panel, block, twin, k, column));
        }
        swap(panel.ids(side), i, k);
    }

    private static int entry(Panel panel, Block block, Block twin, int row, int column) {
        if (row == column) {
            return panel.lower.at(row, row);
        }
        return row > column ? block.at(row, column) : twin.at(column, row);
    }

    /** Exchanges rows i < k and the same columns. Entries between the two cross the diagonal, and so are mirrored. */
    private static void symmetric(Panel panel, int i, int k, int rows) {
        Block block = panel.lower;
        for (int column = 0; column < i; column++) {
            block.swap(block.at(i, column), block.at(k, column));
        }
        block.swap(block.at(i, i), block.at(k, k));
        mirror(panel, block.at(k, i));
        for (int between = i + 1; between < k; between++) {
            block.swap(block.at(between, i), block.at(k, between));
            mirror(panel, block.at(between, i));
            mirror(panel, block.at(k, between));
        }
        for (int row = k + 1; row < rows; row++) {
            block.swap(block.at(row, i), block.at(row, k));
        }
        swap(panel.rowIds, i, k);
    }

    private static void mirror(Panel panel, int at) {
        panel.lower.set(at, panel.lower.re(at), panel.sign * panel.lower.im(at));
    }

    private static void swap(int[] ids, int i, int k) {
        int id = ids[i];
        ids[i] = ids[k];
        ids[k] = id;
    }
}
