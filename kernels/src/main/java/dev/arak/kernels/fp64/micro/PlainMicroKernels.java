package dev.arak.kernels.fp64.micro;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;
import static dev.arak.kernels.fp64.micro.Sliver.TILE;

import dev.arak.kernels.VectorSupport;

/**
 * The micro-kernels as plain loops. They do the vector loops' operations in the same order, and so give the same bits.
 * They run until those are compiled, and where there are none.
 */
final class PlainMicroKernels implements MicroKernels {
    /** Without the instruction, a fused multiply-add takes a thousand times as long. */
    private static final boolean FUSES = VectorSupport.available();

    private final int lanes;

    PlainMicroKernels(int lanes) {
        this.lanes = lanes;
    }

    private static double fma(double a, double b, double c) {
        return FUSES ? Math.fma(a, b, c) : a * b + c;
    }

    @Override
    public int lanes() {
        return lanes;
    }

    @Override
    public void multiply(
            int slivers, double[] a, int aAt, int aGap, double[] b, int bAt, int depth, double[] c, int cAt, int cGap) {
        for (int sliver = 0; sliver < slivers; sliver++) {
            for (int i = 0; i < ROWS; i += 2) {
                multiplyTwoRows(a, aAt + sliver * aGap + i, b, bAt, depth, c, cAt + sliver * cGap + i);
            }
        }
    }

    private static void multiplyTwoRows(double[] a, int aAt, double[] b, int bAt, int depth, double[] c, int cAt) {
        double top0 = 0, top1 = 0, top2 = 0, top3 = 0, top4 = 0;
        double low0 = 0, low1 = 0, low2 = 0, low3 = 0, low4 = 0;
        for (int end = aAt + depth * ROWS; aAt < end; aAt += ROWS, bAt += TILE) {
            double top = a[aAt];
            double low = a[aAt + 1];
            top0 = fma(top, b[bAt], top0);
            low0 = fma(low, b[bAt], low0);
            top1 = fma(top, b[bAt + 1], top1);
            low1 = fma(low, b[bAt + 1], low1);
            top2 = fma(top, b[bAt + 2], top2);
            low2 = fma(low, b[bAt + 2], low2);
            top3 = fma(top, b[bAt + 3], top3);
            low3 = fma(low, b[bAt + 3], low3);
            top4 = fma(top, b[bAt + 4], top4);
            low4 = fma(low, b[bAt + 4], low4);
        }
        store(top0, top1, top2, top3, top4, c, cAt);
        store(low0, low1, low2, low3, low4, c, cAt + 1);
    }

    private static void store(double c0, double c1, double c2, double c3, double c4, double[] c, int at) {
        c[at] = c0;
        c[at + ROWS] = c1;
        c[at + 2 * ROWS] = c2;
        c[at + 3 * ROWS] = c3;
        c[at + 4 * ROWS] = c4;
    }

    @Override
    public void scatter(
            double[] c, int cAt, int[] rowAt, int top, int[] columnAt, int columns, double[] target, int targetAt) {
        for (int i = 0; i < ROWS; i++) {
            int row = rowAt[top + i];
            for (int j = 0; row >= 0 && j < columns; j++) {
                target[targetAt + row + columnAt[j]] -= c[cAt + j * ROWS + i];
            }
        }
    }

    @Override
    public void substitute(double[] a, int aAt, int depth, double[] c, int cAt, double[] t, int tAt) {
        for (int j = 0; j < depth; j++) {
            for (int i = 0; i < ROWS; i++) {
                double x = a[aAt + j * ROWS + i] - c[cAt + j * ROWS + i];
                for (int p = 0; p < j; p++) {
                    x = fma(a[aAt + p * ROWS + i], -t[tAt + p * TILE + j], x);
                }
                a[aAt + j * ROWS + i] = x;
            }
        }
    }

    @Override
    public void scale(double[] a, int aAt, int depth, double[] factors) {
        for (int i = 0; i < depth * ROWS; i++) {
            a[aAt + i] *= factors[i >>> Sliver.SHIFT];
        }
    }

    @Override
    public boolean isBounded(double[] a, int aAt, int depth, double limit) {
        for (int at = aAt; at < aAt + depth * ROWS; at++) {
            if (!(Math.abs(a[at]) <= limit)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void subtractProduct(double[] a, int aAt, int depth, double[] x, double[] y, int yAt) {
        for (int i = 0; i < ROWS; i += QUAD) {
            double sum0 = 0, sum1 = 0, sum2 = 0, sum3 = 0;
            for (int p = 0, at = aAt + i; p < depth; p++, at += ROWS) {
                sum0 = fma(a[at], x[p], sum0);
                sum1 = fma(a[at + 1], x[p], sum1);
                sum2 = fma(a[at + 2], x[p], sum2);
                sum3 = fma(a[at + 3], x[p], sum3);
            }
            y[yAt + i] -= sum0;
            y[yAt + i + 1] -= sum1;
            y[yAt + i + 2] -= sum2;
            y[yAt + i + 3] -= sum3;
        }
    }

    @Override
    public void addTransposedProduct(double[] a, int aAt, int depth, double[] y, int yAt, double[] sums) {
        addRows(a, aAt, ROWS, depth, y, yAt, sums);
    }

    private void addRows(double[] a, int aAt, int rows, int depth, double[] y, int yAt, double[] sums) {
        for (int i = 0; i < rows; i++) {
            double weight = y[yAt + i];
            for (int p = 0, at = i & (lanes - 1); p < depth; p++, at += lanes) {
                sums[at] = fma(a[aAt + p * ROWS + i], weight, sums[at]);
            }
        }
    }

    @Override
    public void subtractProducts(double[] a, int aAt, int aGap, int depth, double[] x, double[] y, int yAt, int yGap) {
        for (int stream = 0; stream < streams(); stream++) {
            subtractProduct(a, aAt + stream * aGap, depth, x, y, yAt + stream * yGap);
        }
    }

    @Override
    public void addTransposedProducts(
            double[] a, int aAt, int aGap, int depth, double[] y, int yAt, int yGap, double[] sums) {
        int rows = Math.min(ROWS, 2 * lanes);
        for (int i = 0; i < ROWS; i += rows) {
            for (int stream = 0; stream < streams(); stream++) {
                addRows(a, aAt + stream * aGap + i, rows, depth, y, yAt + stream * yGap + i, sums);
            }
        }
    }

    @Override
    public void subtractFromRows(
            double[] a, int aAt, int depth, double[] v, int vAt, double[] y, int yAt, int[] rowAt) {
        int band = 2 * lanes;
        for (int i = 0; i < QUAD; i++) {
            for (int k = 0; k < band; k += 2) {
                double left = 0, right = 0;
                for (int p = 0; p < depth; p++) {
                    left = fma(v[vAt + band * p + k], a[aAt + p * ROWS + i], left);
                    right = fma(v[vAt + band * p + k + 1], a[aAt + p * ROWS + i], right);
                }
                y[yAt + rowAt[i] + k] -= left;
                y[yAt + rowAt[i] + k + 1] -= right;
            }
        }
    }

    @Override
    public void addToColumns(double[] a, int aAt, int depth, double[] v, int vAt, double[] x, int xAt, int[] rowAt) {
        for (int i = 0; i < QUAD; i++) {
            for (int p = 0; p < depth; p++) {
                addToBand(a[aAt + p * ROWS + i], x, xAt + rowAt[i], v, vAt + 2 * lanes * p);
            }
        }
    }

    @Override
    public void addMultiple(double factor, double[] x, int xAt, int xGap, double[] y, int yAt, int yGap, int bands) {
        for (int band = 0; band < bands; band++) {
            addToBand(factor, x, xAt + band * xGap, y, yAt + band * yGap);
        }
    }

    private void addToBand(double factor, double[] x, int xAt, double[] y, int yAt) {
        for (int k = 0; k < 2 * lanes; k++) {
            y[yAt + k] = fma(x[xAt + k], factor, y[yAt + k]);
        }
    }
}
