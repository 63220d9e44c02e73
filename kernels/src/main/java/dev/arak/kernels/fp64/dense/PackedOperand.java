package dev.arak.kernels.fp64.dense;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;
import static dev.arak.kernels.fp64.micro.Sliver.TILE;

import dev.arak.kernels.fp64.micro.Sliver;
import java.util.Arrays;

/**
 * The operand B of a product A·Bᵀ, packed in tiles for the micro-kernel. A complex entry becomes the real block
 * [re -im; im re], so that the real product with A's two planes gives the two planes of the complex one.
 */
public final class PackedOperand {
    private final int planes;
    private double[] row = {};

    public double[] data = {};

    /** The real columns of B. */
    public int depth;

    public PackedOperand(int planes) {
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
    public void packScaled(Block block, int firstRow, int rows, BlockDiagonal d, int from, int to, int sign) {
        reshape(rows, to - from);
        if (planes == 1) {
            for (int j = 0; j < rows; j += TILE) {
                packRealTile(block, firstRow + j, firstRow + rows - 1, d.diagonal, from, to, j * depth);
            }
            for (int p = from; d.pairs() > 0 && p < to; p++) {
                if (d.partner(p) != 0) {
                    addRealColumn(block, firstRow, rows, p + d.partner(p), d.coupling[p], p - from);
                }
            }
            return;
        }
        row = Sliver.atLeast(row, depth);
        for (int j = 0; j < rows; j++) {
            d.multiply(block.data, block.rowAt(firstRow + j), ROWS, sign, from, to, row);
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

    private void addRealColumn(Block block, int firstRow, int rows, int column, double weight, int target) {
        for (int j = 0; j < rows; j++) {
            data[realRowAt(j) + target * TILE] += weight * block.data[block.rowAt(firstRow + j) + column * ROWS];
        }
    }

    /** B = the block's head, with its imaginary parts times {@code sign}. Only the entries below the diagonal count. */
    void packTriangle(Block block, int order, int sign) {
        reshape(order, order);
        row = Sliver.atLeast(row, depth);
        if (planes == 1) {
            Arrays.fill(row, 0, order, 1);
            for (int j = 0; j < order; j += TILE) {
                packRealTile(block, j, order - 1, row, 0, Math.min(j + TILE, order), j * depth);
            }
            return;
        }
        for (int j = 0; j < order; j++) {
            for (int p = 0, at = block.rowAt(j); p < j; p++, at += 2 * ROWS) {
                row[2 * p] = block.data[at];
                row[2 * p + 1] = sign * block.data[at + ROWS];
            }
            putRow(j, j);
            // The imaginary part of the unit diagonal lies below the diagonal of the real triangle.
            data[realRowAt(2 * j + 1) + 2 * j * TILE] = 0;
        }
    }

    /** B = some rows of a real block, in this operand's arithmetic. */
    public void packReal(Block block, int firstRow, int rows, int columns) {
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
    public void packTransposed(Block block, int rows, int columns) {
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

    /** B = the conjugate of a block. */
    public void packConjugate(Block block, int rows, int columns) {
        pack(block, rows, columns, false);
    }

    /** B = the transpose of a block of any shape. */
    public void packTranspose(Block block, int rows, int columns) {
        pack(block, /* rows= */ columns, /* columns= */ rows, true);
    }

    private void pack(Block block, int rows, int columns, boolean transposes) {
        reshape(rows, columns);
        row = Sliver.atLeast(row, depth);
        for (int j = 0; j < rows; j++) {
            for (int p = 0; p < columns; p++) {
                int at = transposes ? block.at(p, j) : block.at(j, p);
                row[p * planes] = block.data[at];
                if (planes == 2) {
                    row[2 * p + 1] = transposes ? block.im(at) : -block.im(at);
                }
            }
            putRow(j, columns);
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
