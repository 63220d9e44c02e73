package dev.arak.kernels.fp64;

import static dev.arak.kernels.fp64.Sliver.ROWS;
import static dev.arak.kernels.fp64.Sliver.TILE;

/**
 * C -= A·Bᵀ, where the product's rows and columns are scattered over C. B stays in the second-level cache while the
 * slivers of A pass through the first. Callers pack {@link #operand}, map the columns, and then go sliver by sliver.
 */
final class Gemm {
    private final MicroKernels micro;
    private final int planes;
    private int[] columnAt = {};
    private double[] product = {};

    final PackedOperand operand;

    /** Where each row of the next sliver's product goes, from the start of C, or -1 to drop it. */
    final int[] rowAt = new int[ROWS];

    Gemm(MicroKernels micro, int planes) {
        this.micro = micro;
        this.planes = planes;
        operand = new PackedOperand(planes);
    }

    /** Column j of the product goes to column {@code indices[from + j] - origin} of C. */
    void mapColumns(int[] indices, int from, int count, int origin) {
        reserve(count);
        for (int j = 0; j < count; j++) {
            map(j, indices[from + j] - origin);
        }
    }

    /** Column j of the product goes to column {@code first + j} of C. */
    void mapColumns(int first, int count) {
        reserve(count);
        for (int j = 0; j < count; j++) {
            map(j, first + j);
        }
    }

    /** The next sliver's product goes to a whole sliver of C. */
    void mapSliver(Block c, int sliver) {
        for (int i = 0; i < ROWS; i++) {
            rowAt[i] = sliver * c.stride + i;
        }
    }

    /** Subtracts the first columns of the product of the sliver at {@code a[aAt]}. */
    void subtract(double[] a, int aAt, int columns, Block c) {
        subtract(a, aAt, operand, columns, c);
    }

    void subtract(double[] a, int aAt, PackedOperand b, int columns, Block c) {
        int realColumns = columns * planes;
        for (int j = 0; j < realColumns; j += TILE) {
            micro.multiply(a, aAt, b.data, j * b.depth, b.depth, product, (j + 1) * ROWS);
        }
        micro.scatter(product, rowAt, columnAt, realColumns, c.data, c.offset);
    }

    private void reserve(int columns) {
        columnAt = Sliver.atLeast(columnAt, columns * planes);
        product = Sliver.atLeast(product, (columns * planes + TILE + 1) * ROWS);
    }

    private void map(int j, int column) {
        columnAt[j * planes] = column * planes * ROWS;
        if (planes == 2) {
            columnAt[2 * j + 1] = (2 * column + 1) * ROWS;
        }
    }
}
