package dev.arak.kernels.fp64;

import static dev.arak.kernels.fp64.Sliver.ROWS;
import static dev.arak.kernels.fp64.Sliver.TILE;

/** X = X·T⁻ᵀ for a unit lower triangular T, and X = X·D⁻¹, one sliver of X at a time. */
final class Trsm {
    private final MicroKernels micro;
    private final int planes;
    private final PackedOperand triangle;
    private final double[] product = new double[TILE * ROWS];

    private double[] row = {};

    Trsm(MicroKernels micro, int planes) {
        this.micro = micro;
        this.planes = planes;
        triangle = new PackedOperand(planes);
    }

    /** Takes T from the top of a block, with its imaginary parts times {@code sign}. */
    void prepare(Block block, int order, int sign) {
        triangle.packTriangle(block, order, sign);
    }

    void solve(double[] x, int at) {
        int order = triangle.depth;
        for (int j = 0; j < order; j += TILE) {
            int tile = j * order;
            micro.multiply(x, at, triangle.data, tile, j, product, 0);
            micro.substitute(x, at + j * ROWS, Math.min(TILE, order - j), product, triangle.data, tile + j * TILE);
        }
    }

    /** X = X·M. */
    void scale(double[] x, int at, BlockDiagonal m, int order) {
        if (m.isRealDiagonal()) {
            micro.scale(x, at, order, m.diagonal);
            return;
        }
        row = Sliver.atLeast(row, order * planes);
        for (int i = 0; i < ROWS; i++) {
            m.multiply(true, x, at + i, ROWS, 1, 0, order, row);
            for (int p = 0; p < order * planes; p++) {
                x[at + i + p * ROWS] = row[p];
            }
        }
    }
}
