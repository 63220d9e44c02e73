package dev.arak.kernels.fp64.micro;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;
import static dev.arak.kernels.fp64.micro.Sliver.TILE;
import static dev.arak.kernels.fp64.micro.Vectors.LANES;

/**
 * The micro-kernels on the Vector API. This class chooses the loops, and each loop is a method of its own: a vector
 * that crossed a call which the compiler does not inline would be allocated.
 */
final class VectorMicroKernels {
    private VectorMicroKernels() {}

    static void multiply(
            int slivers, double[] a, int aAt, int aGap, double[] b, int bAt, int depth, double[] c, int cAt, int cGap) {
        int vectors = LANES == ROWS ? slivers : ROWS / LANES;
        if (vectors == 4) {
            TileLoops.multiplyFourVectors(a, aAt, aGap, b, bAt, depth, c, cAt, cGap);
        } else if (vectors >= 2) {
            TileLoops.multiplyTwoVectors(a, aAt, aGap, b, bAt, depth, c, cAt, cGap);
        }
        if (vectors % 2 == 1) {
            int last = slivers - 1;
            TileLoops.multiplyOneVector(a, aAt + last * aGap, b, bAt, depth, c, cAt + last * cGap);
        }
    }

    /** Each run of rows that lands in one vector of the target is moved by one shifted load a column. */
    static void scatter(
            double[] c, int cAt, int[] rowAt, int top, int[] columnAt, int columns, double[] target, int targetAt) {
        for (int row = top, length; row < top + ROWS; row += length) {
            length = 1;
            if (rowAt[row] < 0) {
                continue;
            }
            int lane = rowAt[row] & (LANES - 1);
            while (row + length < top + ROWS && lane + length < LANES && rowAt[row + length] == rowAt[row] + length) {
                length++;
            }
            int range = (lane * (LANES + 1) + lane + length) * LANES;
            SliverLoops.subtractLanes(
                    c, cAt + row - top - lane, range, columnAt, columns, target, targetAt + rowAt[row] - lane);
        }
    }

    static void substitute(double[] a, int aAt, int depth, double[] c, int cAt, double[] t, int tAt) {
        for (int i = 0; i < ROWS; i += LANES) {
            if (depth % TILE == 0) {
                SliverLoops.substituteTile(a, aAt + i, depth, c, cAt + i, t, tAt);
            } else {
                SliverLoops.substituteRemainder(a, aAt + i, depth, c, cAt + i, t, tAt);
            }
        }
    }

    static void scale(double[] a, int aAt, int depth, double[] factors) {
        SliverLoops.scale(a, aAt, depth, factors);
    }

    static boolean isBounded(double[] a, int aAt, int depth, double limit) {
        return SliverLoops.isBounded(a, aAt, depth, limit);
    }

    static void subtractProduct(double[] a, int aAt, int depth, double[] x, double[] y, int yAt) {
        if (LANES == ROWS) {
            SliverLoops.subtractOneVector(a, aAt, depth, x, y, yAt);
        } else {
            for (int i = 0; i < ROWS; i += 2 * LANES) {
                SliverLoops.subtractTwoVectors(a, aAt + i, depth, x, y, yAt + i);
            }
        }
    }

    /** The backward sweep reads the whole factor from its end, as one stream that the processor can fetch ahead. */
    static void addTransposedProduct(double[] a, int aAt, int depth, double[] y, int yAt, double[] sums) {
        if (LANES == ROWS) {
            SliverLoops.addOneVector(a, aAt, depth, y, yAt, sums);
        } else {
            for (int i = 0; i < ROWS; i += 2 * LANES) {
                SliverLoops.addTwoVectors(a, aAt + i, depth, y, yAt + i, sums);
            }
        }
    }

    static void subtractProducts(double[] a, int aAt, int aGap, int depth, double[] x, double[] y, int yAt, int yGap) {
        for (int i = 0; i < ROWS; i += 2 * LANES) {
            SliverLoops.subtractFourVectors(a, aAt + i, aGap, depth, x, y, yAt + i, yGap);
        }
    }

    static void addTransposedProducts(
            double[] a, int aAt, int aGap, int depth, double[] y, int yAt, int yGap, double[] sums) {
        for (int i = 0; i < ROWS; i += 2 * LANES) {
            SliverLoops.addFourVectors(a, aAt + i, aGap, depth, y, yAt + i, yGap, sums);
        }
    }

    static void subtractFromRows(
            double[] a, int aAt, int depth, double[] v, int vAt, double[] y, int yAt, int[] rowAt) {
        BandLoops.subtractFromRows(a, aAt, depth, v, vAt, y, yAt, rowAt);
    }

    static void addToColumns(double[] a, int aAt, int depth, double[] v, int vAt, double[] x, int xAt, int[] rowAt) {
        BandLoops.addToColumns(a, aAt, depth, v, vAt, x, xAt, rowAt);
    }

    static void addMultiple(double factor, double[] x, int xAt, int xGap, double[] y, int yAt, int yGap, int bands) {
        BandLoops.addMultiple(factor, x, xAt, xGap, y, yAt, yGap, bands);
    }
}
