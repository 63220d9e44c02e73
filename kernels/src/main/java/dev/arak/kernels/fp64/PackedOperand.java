package dev.arak.kernels.fp64;

import static dev.arak.kernels.fp64.Sliver.ROWS;
import static dev.arak.kernels.fp64.Sliver.TILE;

import java.util.Arrays;

/**
 * The operand B of a product A·Bᵀ, packed in tiles for the micro-kernel. A complex entry becomes the real block
 * [re -im; im re], so that the real product with A's two planes gives the two planes of the complex one.
 */
final class PackedOperand {
    private final int planes;
    private double[] row = {};

    double[] data = {};

    /** The real columns of B. */
    int depth;

    PackedOperand(int planes) {
        this.planes = planes;
    }

    /** Where a tile begins in {@link #data}. */
    int tile(int index) {
        return index * TILE * depth;
    }

    /**
     * B = R·Dᵀ, for the rows R of the block from {@code firstRow} and its columns from {@code from} to before
     * {@code to}, with their imaginary parts times {@code sign}.
     */
    void packScaled(Block block, int firstRow, int rows, BlockDiagonal d, int from, int to, int sign) {
        reshape(rows, to - from);
        if (d.isRealDiagonal()) {
            for (int j = 0; j < rows; j += TILE) {
                packRealTile(block, firstRow + j, firstRow + rows - 1, d.diagonal, from, to, j * depth);
            }
            return;
        }
        row = Sliver.atLeast(row, depth);
        for (int j = 0; j < rows; j++) {
            d.multiply(false, block.data, block.rowAt(firstRow + j), ROWS, sign, from, to, row);
            putRow(j, to - from);
        }
    }

    /** The last row stands in for those that the last tile lacks; their products are never used. */
    private void packRealTile(Block block, int first, int last, double[] scales, int from, int to, int at) {
        double[] source = block.data;
        double[] packed = data;
        int row0 = block.rowAt(first);
        int row1 = block.rowAt(Math.min(first + 1, last));
        int row2 = block.rowAt(Math.min(first + 2, last));
        int row3 = block.rowAt(Math.min(first + 3, last));
        int row4 = block.rowAt(Math.min(first + 4, last));
        for (int p = from; p < to; p++, at += TILE) {
            double scale = scales[p];
            packed[at] = scale * source[row0 + p * ROWS];
            packed[at + 1] = scale * source[row1 + p * ROWS];
            packed[at + 2] = scale * source[row2 + p * ROWS];
            packed[at + 3] = scale * source[row3 + p * ROWS];
            packed[at + 4] = scale * source[row4 + p * ROWS];
        }
    }

    /**
     * B(j, p) = the block's entry at {@code rowAt[j] + columnAt[p]}, with its imaginary part times {@code sign}. The
     * tables may transpose or reverse the block. For a {@code triangular} B only the entries with p < j count.
     */
    void pack(Block block, int[] rowAt, int rows, int[] columnAt, int columns, int sign, boolean triangular) {
        reshape(rows, columns);
        if (planes == 2) {
            packComplex(block.data, rowAt, rows, columnAt, columns, sign, triangular);
            return;
        }
        // A transposed block is read a sliver at a time, which is its order in memory.
        boolean transposed = columns > 1 && Math.abs(columnAt[1] - columnAt[0]) != ROWS;
        for (int from = 0, step = transposed ? ROWS : columns; from < columns; from += step) {
            for (int j = 0; j < rows; j += TILE) {
                int to = Math.min(from + step, triangular ? Math.min(j + TILE, columns) : columns);
                gatherTile(block.data, rowAt, j, rows - 1, columnAt, from, to);
            }
        }
    }

    /** B = some rows of a real block, in this operand's arithmetic. */
    void packReal(Block block, int firstRow, int rows, int columns) {
        reshape(rows, columns);
        row = Sliver.atLeast(row, depth);
        Arrays.fill(row, 0, depth, 0);
        for (int j = 0; j < rows; j++) {
            for (int p = 0, at = block.rowAt(firstRow + j); p < columns; p++) {
                row[p * planes] = block.data[at + p * ROWS];
            }
            putRow(j, columns);
        }
    }

    /** B = the transpose of a real block whose columns fill whole tiles. */
    void packTransposed(Block block, int rows, int columns) {
        reshape(columns, rows);
        double[] source = block.data;
        for (int j = 0, at = 0; j < columns; j += TILE) {
            for (int p = 0; p < rows; p++, at += TILE) {
                for (int k = 0, from = block.at(p, j); k < TILE; k++) {
                    data[at + k] = source[from + k * ROWS];
                }
            }
        }
    }

    private void gatherTile(double[] source, int[] rowAt, int first, int last, int[] columnAt, int from, int to) {
        double[] packed = data;
        int row0 = rowAt[first];
        int row1 = rowAt[Math.min(first + 1, last)];
        int row2 = rowAt[Math.min(first + 2, last)];
        int row3 = rowAt[Math.min(first + 3, last)];
        int row4 = rowAt[Math.min(first + 4, last)];
        for (int p = from, at = first * depth + from * TILE; p < to; p++, at += TILE) {
            int column = columnAt[p];
            packed[at] = source[row0 + column];
            packed[at + 1] = source[row1 + column];
            packed[at + 2] = source[row2 + column];
            packed[at + 3] = source[row3 + column];
            packed[at + 4] = source[row4 + column];
        }
    }

    private void packComplex(
            double[] source, int[] rowAt, int rows, int[] columnAt, int columns, int sign, boolean triangular) {
        row = Sliver.atLeast(row, depth);
        for (int j = 0; j < rows; j++) {
            int count = triangular ? Math.min(j, columns) : columns;
            for (int p = 0; p < count; p++) {
                row[2 * p] = source[rowAt[j] + columnAt[p]];
                row[2 * p + 1] = sign * source[rowAt[j] + columnAt[p] + ROWS];
            }
            putRow(j, count);
            if (count < columns) {
                // The imaginary part of the unit diagonal lies below the diagonal of the real triangle.
                data[realRowAt(2 * j + 1) + 2 * j * TILE] = 0;
            }
        }
    }

    private void reshape(int rows, int columns) {
        depth = columns * planes;
        data = Sliver.atLeast(data, tile(Sliver.tiles(rows * planes)));
    }

    private int realRowAt(int realRow) {
        return tile(realRow / TILE) + realRow % TILE;
    }

    private void putRow(int j, int count) {
        int re = realRowAt(j * planes);
        if (planes == 1) {
            for (int p = 0; p < count; p++) {
                data[re + p * TILE] = row[p];
            }
            return;
        }
        int im = realRowAt(2 * j + 1);
        for (int p = 0; p < 2 * count; p += 2) {
            data[re + p * TILE] = row[p];
            data[re + (p + 1) * TILE] = -row[p + 1];
            data[im + p * TILE] = row[p + 1];
            data[im + (p + 1) * TILE] = row[p];
        }
    }
}
