package dev.arak.kernels.fp64.dense;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;
import static dev.arak.kernels.fp64.micro.Sliver.TILE;

import dev.arak.kernels.fp64.micro.MicroKernels;
import dev.arak.kernels.fp64.micro.Sliver;
import java.util.Arrays;

/** X = X·T⁻ᵀ for a unit lower triangular T, and X = X·D⁻¹, on a few slivers of X at a time. */
public final class Trsm {
    private final MicroKernels micro;
    private final int planes;
    private final PackedOperand triangle;
    private final double[] product;
    private double[] original = {};

    public Trsm(MicroKernels micro, int planes) {
        this.micro = micro;
        this.planes = planes;
        triangle = new PackedOperand(planes);
        product = new double[micro.span() * TILE * ROWS];
    }

    /** Takes T from the top of a block, with its imaginary parts times {@code sign}. */
    public void prepare(Block block, int order, int sign) {
        triangle.packTriangle(block, order, sign);
    }

    /** For at most {@link MicroKernels#span} slivers. */
    public void solve(Block x, int first, int slivers) {
        int order = triangle.depth;
        for (int j = 0; j < order; j += TILE) {
            int tile = j * order;
            int width = Math.min(TILE, order - j);
            micro.multiply(slivers, x.data, x.sliver(first), x.stride, triangle.data, tile, j, product, 0, TILE * ROWS);
            for (int i = 0; i < slivers; i++) {
                int at = x.sliver(first + i) + j * ROWS;
                micro.substitute(x.data, at, width, product, i * TILE * ROWS, triangle.data, tile + j * TILE);
            }
        }
    }

    /** X = X·M. */
    public void scale(double[] x, int at, BlockDiagonal m, int order) {
        if (m.isRealDiagonal()) {
            micro.scale(x, at, order, m.diagonal);
            return;
        }
        original = Sliver.atLeast(original, order * planes * ROWS);
        System.arraycopy(x, at, original, 0, order * planes * ROWS);
        Arrays.fill(x, at, at + order * planes * ROWS, 0);
        for (int p = 0; p < order; p++) {
            addColumn(p, m.diagonal, x, at + p * planes * ROWS);
            if (m.partner(p) != 0) {
                addColumn(p + m.partner(p), m.coupling, x, at + p * planes * ROWS);
            }
        }
    }

    /** Adds column p of {@link #original} times weight p. */
    private void addColumn(int p, double[] weights, double[] x, int at) {
        double[] source = original;
        int from = p * planes * ROWS;
        double re = weights[p * planes];
        if (planes == 1) {
            for (int i = 0; i < ROWS; i++) {
                x[at + i] += re * source[from + i];
            }
            return;
        }
        double im = weights[2 * p + 1];
        for (int i = 0; i < ROWS; i++) {
            x[at + i] += re * source[from + i] - im * source[from + ROWS + i];
            x[at + ROWS + i] += re * source[from + ROWS + i] + im * source[from + i];
        }
    }
}
