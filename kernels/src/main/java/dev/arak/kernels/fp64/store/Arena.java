package dev.arak.kernels.fp64.store;

import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.micro.Sliver;

/** Hands out pieces of ever larger arrays, which soon are too large for the collector to copy. */
public final class Arena {
    private static final int HEADER = 2 * Sliver.ROWS;
    private static final int LONGEST = (8 << 20) / Double.BYTES - HEADER;

    private static final double[] EMPTY = {};

    private double[] array = EMPTY;
    private int used;
    private long total;

    /** Makes room for so many zeros in {@link #array}, and tells where they begin. */
    private int allocate(int length) {
        if (length > array.length - used) {
            array = new double[(int) Math.max(length, Math.min(LONGEST, total))];
            used = 0;
        }
        used += length;
        total += length;
        return used - length;
    }

    public Block block(int rows, int columns, int planes) {
        Block block = new Block(planes);
        int offset = allocate(Block.length(rows, columns, planes));
        block.place(array, offset, columns);
        return block;
    }

    /** Leaves the pieces so far to those who have them. */
    public void restart() {
        array = EMPTY;
        used = 0;
        total = 0;
    }
}
