package dev.arak.kernels.fp64.micro;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;
import static dev.arak.kernels.fp64.micro.Vectors.LANES;
import static dev.arak.kernels.fp64.micro.Vectors.load;
import static dev.arak.kernels.fp64.micro.Vectors.splat;

import jdk.incubator.vector.DoubleVector;

/** The vector loops of the solve for many right-hand sides, each on one band of them: two vectors. */
final class BandLoops {
    static final int BAND = 2 * LANES;

    private BandLoops() {}

    static void subtractFromRows(
            double[] a, int aAt, int depth, double[] v, int vAt, double[] y, int yAt, int[] rowAt) {
        if (depth == 0) {
            return;
        }
        DoubleVector left0 = splat(0), left1 = left0, left2 = left0, left3 = left0;
        DoubleVector right0 = left0, right1 = left0, right2 = left0, right3 = left0;
        for (int end = aAt + depth * ROWS; aAt < end; aAt += ROWS, vAt += BAND) {
            DoubleVector left = load(v, vAt);
            DoubleVector right = load(v, vAt + LANES);
            DoubleVector entry = splat(a[aAt]);
            left0 = left.fma(entry, left0);
            right0 = right.fma(entry, right0);
            entry = splat(a[aAt + 1]);
            left1 = left.fma(entry, left1);
            right1 = right.fma(entry, right1);
            entry = splat(a[aAt + 2]);
            left2 = left.fma(entry, left2);
            right2 = right.fma(entry, right2);
            entry = splat(a[aAt + 3]);
            left3 = left.fma(entry, left3);
            right3 = right.fma(entry, right3);
        }
        int at = yAt + rowAt[0];
        load(y, at).sub(left0).intoArray(y, at);
        load(y, at + LANES).sub(right0).intoArray(y, at + LANES);
        at = yAt + rowAt[1];
        load(y, at).sub(left1).intoArray(y, at);
        load(y, at + LANES).sub(right1).intoArray(y, at + LANES);
        at = yAt + rowAt[2];
        load(y, at).sub(left2).intoArray(y, at);
        load(y, at + LANES).sub(right2).intoArray(y, at + LANES);
        at = yAt + rowAt[3];
        load(y, at).sub(left3).intoArray(y, at);
        load(y, at + LANES).sub(right3).intoArray(y, at + LANES);
    }

    static void addToColumns(double[] a, int aAt, int depth, double[] v, int vAt, double[] x, int xAt, int[] rowAt) {
        if (depth == 0) {
            return;
        }
        DoubleVector left0 = load(x, xAt + rowAt[0]), right0 = load(x, xAt + rowAt[0] + LANES);
        DoubleVector left1 = load(x, xAt + rowAt[1]), right1 = load(x, xAt + rowAt[1] + LANES);
        DoubleVector left2 = load(x, xAt + rowAt[2]), right2 = load(x, xAt + rowAt[2] + LANES);
        DoubleVector left3 = load(x, xAt + rowAt[3]), right3 = load(x, xAt + rowAt[3] + LANES);
        for (int end = aAt + depth * ROWS; aAt < end; aAt += ROWS, vAt += BAND) {
            DoubleVector left = load(v, vAt);
            DoubleVector right = load(v, vAt + LANES);
            DoubleVector entry = splat(a[aAt]);
            left = left0.fma(entry, left);
            right = right0.fma(entry, right);
            entry = splat(a[aAt + 1]);
            left = left1.fma(entry, left);
            right = right1.fma(entry, right);
            entry = splat(a[aAt + 2]);
            left = left2.fma(entry, left);
            right = right2.fma(entry, right);
            entry = splat(a[aAt + 3]);
            left3.fma(entry, left).intoArray(v, vAt);
            right3.fma(entry, right).intoArray(v, vAt + LANES);
        }
    }

    static void addMultiple(double factor, double[] x, int xAt, int xGap, double[] y, int yAt, int yGap, int bands) {
        DoubleVector multiple = splat(factor);
        for (int band = 0; band < bands; band++, xAt += xGap, yAt += yGap) {
            load(x, xAt).fma(multiple, load(y, yAt)).intoArray(y, yAt);
            load(x, xAt + LANES).fma(multiple, load(y, yAt + LANES)).intoArray(y, yAt + LANES);
        }
    }
}
