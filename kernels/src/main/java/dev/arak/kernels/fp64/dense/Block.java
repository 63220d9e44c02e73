package dev.arak.kernels.fp64.dense;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;

import dev.arak.kernels.fp64.micro.Sliver;

/**
 * A dense matrix stored as {@link Sliver}s, one after another. A complex column is two real ones, its real and its
 * imaginary plane, so the micro-kernels see a real matrix of twice the width.
 */
public final class Block {
    private static final double[] NOWHERE = {};

    /** 1 for real entries, 2 for complex ones. */
    public final int planes;

    public double[] data = NOWHERE;

    public int offset;

    /** The distance between slivers. */
    public int stride;

    public Block(int planes) {
        this.planes = planes;
    }

    /** The array elements that a block takes. */
    public static int length(int rows, int columns, int planes) {
        long length = (long) Sliver.padded(rows) * columns * planes;
        if (length >= Integer.MAX_VALUE / 2) {
            throw new OutOfMemoryError("a panel of " + rows + " × " + columns + " entries is too large for an array");
        }
        return (int) length;
    }

    public void place(double[] array, int start, int columns) {
        data = array;
        offset = start;
        stride = columns * planes * ROWS;
    }

    /** Makes this a scratch block, with undefined contents in an array of its own. */
    public void reshape(int rows, int columns) {
        place(Sliver.atLeast(data, length(rows, columns, planes)), 0, columns);
    }

    public int sliver(int index) {
        return offset + index * stride;
    }

    public int rowAt(int row) {
        return offset + (row >>> Sliver.SHIFT) * stride + (row & (ROWS - 1));
    }

    public int columnAt(int column) {
        return column * planes * ROWS;
    }

    public int at(int row, int column) {
        return rowAt(row) + columnAt(column);
    }

    public double re(int at) {
        return data[at];
    }

    public double im(int at) {
        return planes == 1 ? 0 : data[at + ROWS];
    }

    /** |re| + |im|: within √2 of the modulus, and much cheaper. */
    public double magnitude(int at) {
        return Math.abs(re(at)) + Math.abs(im(at));
    }

    public void set(int at, double re, double im) {
        data[at] = re;
        if (planes == 2) {
            data[at + ROWS] = im;
        }
    }

    public void swap(int at, int other) {
        double re = re(at);
        double im = im(at);
        set(at, re(other), im(other));
        set(other, re, im);
    }

    /** Copies columns of one of the source's slivers into one of this block's. */
    public void copy(int sliver, int column, Block source, int sourceSliver, int sourceColumn, int columns) {
        int from = source.sliver(sourceSliver) + columnAt(sourceColumn);
        System.arraycopy(source.data, from, data, sliver(sliver) + columnAt(column), columnAt(columns));
    }
}
