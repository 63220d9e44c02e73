package dev.arak.kernels.fp64.micro;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;
import static dev.arak.kernels.fp64.micro.Sliver.TILE;
import static dev.arak.kernels.fp64.micro.Vectors.LANES;
import static dev.arak.kernels.fp64.micro.Vectors.LANE_RANGES;
import static dev.arak.kernels.fp64.micro.Vectors.SPECIES;
import static dev.arak.kernels.fp64.micro.Vectors.load;
import static dev.arak.kernels.fp64.micro.Vectors.splat;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;

/** The vector loops of the other micro-kernels. Each leaves at once if it has nothing to do, so that {@link MicroTraining} makes little garbage. */
final class SliverLoops {
    private SliverLoops() {}

    static void subtractLanes(
            double[] c, int cAt, int range, int[] columnAt, int columns, double[] target, int targetAt) {
        if (columns == 0) {
            return;
        }
        DoubleVector zero = DoubleVector.zero(SPECIES);
        VectorMask<Double> lanes = load(LANE_RANGES, range).compare(VectorOperators.GT, zero);
        for (int j = 0; j < columns; j++) {
            int at = targetAt + columnAt[j];
            load(target, at).sub(zero.blend(load(c, cAt + j * ROWS), lanes)).intoArray(target, at);
        }
    }

    static void substituteTile(double[] a, int aAt, int depth, double[] c, int cAt, double[] t, int tAt) {
        if (depth == 0) {
            return;
        }
        DoubleVector x0 = load(a, aAt).sub(load(c, cAt));
        DoubleVector x1 = load(a, aAt + ROWS).sub(load(c, cAt + ROWS));
        DoubleVector x2 = load(a, aAt + 2 * ROWS).sub(load(c, cAt + 2 * ROWS));
        DoubleVector x3 = load(a, aAt + 3 * ROWS).sub(load(c, cAt + 3 * ROWS));
        DoubleVector x4 = load(a, aAt + 4 * ROWS).sub(load(c, cAt + 4 * ROWS));
        x1 = x0.fma(splat(-t[tAt + 1]), x1);
        x2 = x0.fma(splat(-t[tAt + 2]), x2);
        x3 = x0.fma(splat(-t[tAt + 3]), x3);
        x4 = x0.fma(splat(-t[tAt + 4]), x4);
        x2 = x1.fma(splat(-t[tAt + TILE + 2]), x2);
        x3 = x1.fma(splat(-t[tAt + TILE + 3]), x3);
        x4 = x1.fma(splat(-t[tAt + TILE + 4]), x4);
        x3 = x2.fma(splat(-t[tAt + 2 * TILE + 3]), x3);
        x4 = x2.fma(splat(-t[tAt + 2 * TILE + 4]), x4);
        x4 = x3.fma(splat(-t[tAt + 3 * TILE + 4]), x4);
        x0.intoArray(a, aAt);
        x1.intoArray(a, aAt + ROWS);
        x2.intoArray(a, aAt + 2 * ROWS);
        x3.intoArray(a, aAt + 3 * ROWS);
        x4.intoArray(a, aAt + 4 * ROWS);
    }

    static void substituteRemainder(double[] a, int aAt, int depth, double[] c, int cAt, double[] t, int tAt) {
        for (int j = 0; j < depth; j++) {
            DoubleVector x = load(a, aAt + j * ROWS).sub(load(c, cAt + j * ROWS));
            for (int p = 0; p < j; p++) {
                x = load(a, aAt + p * ROWS).fma(splat(-t[tAt + p * TILE + j]), x);
            }
            x.intoArray(a, aAt + j * ROWS);
        }
    }

    static void scale(double[] a, int aAt, int depth, double[] factors) {
        for (int i = 0; i < depth * ROWS; i += LANES) {
            load(a, aAt + i).mul(splat(factors[i >>> Sliver.SHIFT])).intoArray(a, aAt + i);
        }
    }

    static boolean isBounded(double[] a, int aAt, int depth, double limit) {
        if (depth == 0) {
            return true;
        }
        // x + |x| is zero exactly for x ≤ 0, and the sum keeps a NaN.
        DoubleVector bound = splat(limit);
        DoubleVector excess = DoubleVector.zero(SPECIES);
        for (int i = 0; i < depth * ROWS; i += LANES) {
            DoubleVector over = load(a, aAt + i).abs().sub(bound);
            excess = excess.add(over.add(over.abs()));
        }
        return excess.reduceLanes(VectorOperators.ADD) == 0;
    }

    static void subtractOneVector(double[] a, int aAt, int depth, double[] x, double[] y, int yAt) {
        if (depth == 0) {
            return;
        }
        DoubleVector sum = DoubleVector.zero(SPECIES);
        for (int p = 0; p < depth; p++) {
            sum = load(a, aAt + p * ROWS).fma(splat(x[p]), sum);
        }
        load(y, yAt).sub(sum).intoArray(y, yAt);
    }

    static void subtractTwoVectors(double[] a, int aAt, int depth, double[] x, double[] y, int yAt) {
        if (depth == 0) {
            return;
        }
        DoubleVector top = DoubleVector.zero(SPECIES), low = top;
        for (int p = 0; p < depth; p++) {
            DoubleVector factor = splat(x[p]);
            top = load(a, aAt + p * ROWS).fma(factor, top);
            low = load(a, aAt + p * ROWS + LANES).fma(factor, low);
        }
        load(y, yAt).sub(top).intoArray(y, yAt);
        load(y, yAt + LANES).sub(low).intoArray(y, yAt + LANES);
    }

    /** Two vectors of each of two slivers, or the one of each of four: {@code aGap} apart in A and {@code yGap} in y. */
    static void subtractFourVectors(
            double[] a, int aAt, int aGap, int depth, double[] x, double[] y, int yAt, int yGap) {
        if (depth == 0) {
            return;
        }
        int aNear = LANES == ROWS ? aGap : LANES, aFar = LANES == ROWS ? 2 * aGap : aGap;
        int yNear = LANES == ROWS ? yGap : LANES, yFar = LANES == ROWS ? 2 * yGap : yGap;
        DoubleVector top = DoubleVector.zero(SPECIES), low = top, farTop = top, farLow = top;
        for (int p = 0; p < depth; p++) {
            DoubleVector factor = splat(x[p]);
            top = load(a, aAt + p * ROWS).fma(factor, top);
            low = load(a, aAt + p * ROWS + aNear).fma(factor, low);
            farTop = load(a, aAt + aFar + p * ROWS).fma(factor, farTop);
            farLow = load(a, aAt + aFar + p * ROWS + aNear).fma(factor, farLow);
        }
        load(y, yAt).sub(top).intoArray(y, yAt);
        load(y, yAt + yNear).sub(low).intoArray(y, yAt + yNear);
        load(y, yAt + yFar).sub(farTop).intoArray(y, yAt + yFar);
        load(y, yAt + yFar + yNear).sub(farLow).intoArray(y, yAt + yFar + yNear);
    }

    static void addFourVectors(double[] a, int aAt, int aGap, int depth, double[] y, int yAt, int yGap, double[] sums) {
        if (depth == 0) {
            return;
        }
        int aNear = LANES == ROWS ? aGap : LANES, aFar = LANES == ROWS ? 2 * aGap : aGap;
        int yNear = LANES == ROWS ? yGap : LANES, yFar = LANES == ROWS ? 2 * yGap : yGap;
        DoubleVector top = load(y, yAt);
        DoubleVector low = load(y, yAt + yNear);
        DoubleVector farTop = load(y, yAt + yFar);
        DoubleVector farLow = load(y, yAt + yFar + yNear);
        for (int p = 0; p < depth; p++) {
            DoubleVector sum = load(a, aAt + p * ROWS).fma(top, load(sums, p * LANES));
            sum = load(a, aAt + p * ROWS + aNear).fma(low, sum);
            sum = load(a, aAt + aFar + p * ROWS).fma(farTop, sum);
            load(a, aAt + aFar + p * ROWS + aNear).fma(farLow, sum).intoArray(sums, p * LANES);
        }
    }

    static void addOneVector(double[] a, int aAt, int depth, double[] y, int yAt, double[] sums) {
        if (depth == 0) {
            return;
        }
        DoubleVector weights = load(y, yAt);
        for (int p = depth - 1; p >= 0; p--) {
            load(a, aAt + p * ROWS).fma(weights, load(sums, p * LANES)).intoArray(sums, p * LANES);
        }
    }

    static void addTwoVectors(double[] a, int aAt, int depth, double[] y, int yAt, double[] sums) {
        if (depth == 0) {
            return;
        }
        DoubleVector top = load(y, yAt);
        DoubleVector low = load(y, yAt + LANES);
        for (int p = depth - 1; p >= 0; p--) {
            DoubleVector sum = load(a, aAt + p * ROWS).fma(top, load(sums, p * LANES));
            load(a, aAt + p * ROWS + LANES).fma(low, sum).intoArray(sums, p * LANES);
        }
    }
}
