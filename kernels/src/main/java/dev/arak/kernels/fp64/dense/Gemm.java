package dev.arak.kernels.fp64.dense;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;
import static dev.arak.kernels.fp64.micro.Sliver.TILE;

import dev.arak.kernels.fp64.micro.MicroKernels;
import dev.arak.kernels.fp64.micro.Sliver;

/**
 * C -= A·Bᵀ, where the product's rows and columns are scattered over C. B stays in the second-level cache while the
 * slivers of A pass through the first. Callers pack {@link #operand}, map the columns, and then go through A
 * a {@link #span} of slivers at a time.
 */
public final class Gemm {
    private final MicroKernels micro;
    private final int planes;
    private int[] columnAt = {};
    private int columns;
    private double[] product = {};

    public final PackedOperand operand;

    public final int span;

    /** Where each row of the next product goes, from the start of C, or -1 to drop it. */
    public final int[] rowAt;

    public Gemm(MicroKernels micro, int planes) {
        this.micro = micro;
        this.planes = planes;
        operand = new PackedOperand(planes);
        span = micro.span();
        rowAt = new int[span * ROWS];
    }

    /** Column j of the product goes to column {@code indices[from + j] - origin} of C. */
    public void mapColumns(int[] indices, int from, int count, int origin) {
        reserve(count);
        for (int j = 0; j < count; j++) {
            map(j, indices[from + j] - origin);
        }
    }

    /** Column j of the product goes to column {@code first + j} of C. */
    public void mapColumns(int first, int count) {
        reserve(count);
        for (int j = 0; j < count; j++) {
            map(j, first + j);
        }
    }

    /** The next product goes to whole slivers of C. */
    public void mapSlivers(Block c, int first, int slivers) {
        for (int i = 0; i < slivers * ROWS; i++) {
            rowAt[i] = c.rowAt(first * ROWS + i) - c.offset;
        }
    }

    /**
     * Subtracts the product of some slivers of A, which begin at {@code a.data[aAt]}.
     *
     * @param diagonal the column in which their first row meets C's diagonal; a sliver skips those past its own
     */
    public void subtract(Block a, int aAt, int slivers, PackedOperand b, int diagonal, Block c) {
        int widest = planes * Math.min(columns, diagonal + slivers * ROWS);
        int gap = (widest + TILE) * ROWS;
        for (int j = 0; j < widest; j += TILE) {
            micro.multiply(slivers, a.data, aAt, a.stride, b.data, j * b.depth, b.depth, product, (j + 1) * ROWS, gap);
        }
        for (int sliver = 0, top = 0; sliver < slivers; sliver++, top += ROWS) {
            int width = planes * Math.min(columns, diagonal + top + ROWS);
            micro.scatter(product, ROWS + sliver * gap, rowAt, top, columnAt, width, c.data, c.offset);
        }
    }

    private void reserve(int count) {
        columns = count;
        columnAt = Sliver.atLeast(columnAt, count * planes);
        product = Sliver.atLeast(product, (span * (count * planes + TILE) + 1) * ROWS);
    }

    private void map(int j, int column) {
        columnAt[j * planes] = column * planes * ROWS;
        if (planes == 2) {
            columnAt[2 * j + 1] = (2 * column + 1) * ROWS;
        }
    }
}
