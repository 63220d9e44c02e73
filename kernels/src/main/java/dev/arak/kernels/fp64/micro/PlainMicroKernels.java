package dev.arak.kernels.fp64.micro;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;
import static dev.arak.kernels.fp64.micro.Sliver.TILE;

/** The micro-kernels as plain loops: the reference for tests, and what runs without the Vector API. */
final class PlainMicroKernels implements MicroKernels {
    @Override
    public int span() {
        return 1;
    }

    @Override
    public void multiply(
            int slivers, double[] a, int aAt, int aGap, double[] b, int bAt, int depth, double[] c, int cAt, int cGap) {
        for (int i = 0; i < ROWS; i += 2) {
            multiplyTwoRows(a, aAt + i, b, bAt, depth, c, cAt + i);
        }
    }

    private static void multiplyTwoRows(double[] a, int aAt, double[] b, int bAt, int depth, double[] c, int cAt) {
        double top0 = 0, top1 = 0, top2 = 0, top3 = 0, top4 = 0;
        double low0 = 0, low1 = 0, low2 = 0, low3 = 0, low4 = 0;
        for (int end = aAt + depth * ROWS; aAt < end; aAt += ROWS, bAt += TILE) {
            double top = a[aAt];
            double low = a[aAt + 1];
            top0 += top * b[bAt];
            low0 += low * b[bAt];
            top1 += top * b[bAt + 1];
            low1 += low * b[bAt + 1];
            top2 += top * b[bAt + 2];
            low2 += low * b[bAt + 2];
            top3 += top * b[bAt + 3];
            low3 += low * b[bAt + 3];
            top4 += top * b[bAt + 4];
            low4 += low * b[bAt + 4];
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
            for (int j = 0; rowAt[top + i] >= 0 && j < columns; j++) {
                target[targetAt + rowAt[top + i] + columnAt[j]] -= c[cAt + j * ROWS + i];
            }
        }
    }

    @Override
    public void substitute(double[] a, int aAt, int depth, double[] c, int cAt, double[] t, int tAt) {
        for (int j = 0; j < depth; j++) {
            for (int i = 0; i < ROWS; i++) {
                double x = a[aAt + j * ROWS + i] - c[cAt + j * ROWS + i];
                for (int p = 0; p < j; p++) {
                    x -= a[aAt + p * ROWS + i] * t[tAt + p * TILE + j];
                }
                a[aAt + j * ROWS + i] = x;
            }
        }
    }

    @Override
    public void scale(double[] a, int aAt, int depth, double[] factors) {
        for (int p = 0; p < depth; p++) {
            for (int i = 0; i < ROWS; i++) {
                a[aAt + p * ROWS + i] *= factors[p];
            }
        }
    }

    @Override
    public boolean isBounded(double[] a, int aAt, int depth, double limit) {
        boolean bounded = true;
        for (int at = aAt; at < aAt + depth * ROWS; at++) {
            bounded &= Math.abs(a[at]) <= limit;
        }
        return bounded;
    }

    @Override
    public void subtractProduct(double[] a, int aAt, int depth, double[] x, double[] y, int yAt) {
        for (int p = 0; p < depth; p++) {
            for (int i = 0; i < ROWS; i++) {
                y[yAt + i] -= a[aAt + p * ROWS + i] * x[p];
            }
        }
    }

    @Override
    public void addTransposedProduct(double[] a, int aAt, int depth, double[] y, int yAt, double[] sums) {
        for (int p = 0; p < depth; p++) {
            double sum = sums[p];
            for (int i = 0; i < ROWS; i++) {
                sum += a[aAt + p * ROWS + i] * y[yAt + i];
            }
            sums[p] = sum;
        }
    }

    @Override
    public int streams() {
        return 2;
    }

    @Override
    public void subtractProducts(double[] a, int aAt, int aGap, int depth, double[] x, double[] y, int yAt, int yGap) {
        subtractProduct(a, aAt, depth, x, y, yAt);
        subtractProduct(a, aAt + aGap, depth, x, y, yAt + yGap);
    }

    @Override
    public void addTransposedProducts(
            double[] a, int aAt, int aGap, int depth, double[] y, int yAt, int yGap, double[] sums) {
        addTransposedProduct(a, aAt, depth, y, yAt, sums);
        addTransposedProduct(a, aAt + aGap, depth, y, yAt + yGap, sums);
    }

    @Override
    public void subtractFromRows(
            double[] a, int aAt, int depth, double[] v, int vAt, double[] y, int yAt, int[] rowAt) {
        for (int i = 0; i < QUAD; i++) {
            double left = 0, right = 0;
            for (int p = 0; p < depth; p++) {
                left += a[aAt + p * ROWS + i] * v[vAt + 2 * p];
                right += a[aAt + p * ROWS + i] * v[vAt + 2 * p + 1];
            }
            y[yAt + rowAt[i]] -= left;
            y[yAt + rowAt[i] + 1] -= right;
        }
    }

    @Override
    public void addToColumns(double[] a, int aAt, int depth, double[] v, int vAt, double[] x, int xAt, int[] rowAt) {
        for (int i = 0; i < QUAD; i++) {
            double left = x[xAt + rowAt[i]], right = x[xAt + rowAt[i] + 1];
            for (int p = 0; p < depth; p++) {
                v[vAt + 2 * p] += a[aAt + p * ROWS + i] * left;
                v[vAt + 2 * p + 1] += a[aAt + p * ROWS + i] * right;
            }
        }
    }

    @Override
    public void addMultiple(double factor, double[] x, int xAt, int xGap, double[] y, int yAt, int yGap, int bands) {
        for (int band = 0; band < bands; band++, xAt += xGap, yAt += yGap) {
            y[yAt] += factor * x[xAt];
            y[yAt + 1] += factor * x[xAt + 1];
        }
    }

    @Override
    public int lanes() {
        return 1;
    }
}
