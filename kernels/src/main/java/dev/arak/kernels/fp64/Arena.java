package dev.arak.kernels.fp64;

/** Hands out pieces of ever larger arrays, which soon are too large for the collector to copy. */
final class Arena {
    private static final int HEADER = 2 * Sliver.ROWS;
    private static final int LONGEST = (8 << 20) / Double.BYTES - HEADER;

    private double[] array = {};
    private int used;
    private long total;

    /** Makes room for so many zeros in {@link #array()}, and tells where they begin. */
    int allocate(int length) {
        if (length > array.length - used) {
            array = new double[(int) Math.max(length, Math.min(LONGEST, total))];
            used = 0;
        }
        used += length;
        total += length;
        return used - length;
    }

    double[] array() {
        return array;
    }

    Block block(int rows, int columns, int planes) {
        Block block = new Block(planes);
        int offset = allocate(Block.length(rows, columns, planes));
        block.place(array, offset, columns);
        return block;
    }

    long total() {
        return total;
    }
}
