package dev.arak.kernels.fp64;

import static dev.arak.kernels.fp64.Sliver.ROWS;
import static dev.arak.kernels.fp64.Sliver.TILE;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * The micro-kernels on the Vector API. A sliver's column is four, two or one of the processor's vectors. No vector
 * crosses a call that the compiler might not inline, since it would then be allocated.
 */
final class VectorMicroKernels implements MicroKernels {
    /** Tests set the property, to run the code for other processors. */
    private static final int BITS =
            Integer.getInteger("dev.arak.vectorBits", Math.min(512, DoubleVector.SPECIES_PREFERRED.vectorBitSize()));

    private static final VectorSpecies<Double> SPECIES = VectorSpecies.of(double.class, VectorShape.forBitSize(BITS));
    private static final int LANES = SPECIES.length();

    /** Vector {@code first·(LANES + 1) + end} is nonzero in the lanes from first to before end. */
    private static final double[] LANE_RANGES = laneRanges();

    private VectorMicroKernels() {}

    /** Returns the interface, so that callers load this class, and with it the vector module, only when they call. */
    static MicroKernels create() {
        return new VectorMicroKernels();
    }

    private static double[] laneRanges() {
        double[] ranges = new double[LANES * (LANES + 1) * LANES];
        for (int at = 0; at < ranges.length; at++) {
            int range = at / LANES;
            int lane = at % LANES;
            ranges[at] = lane >= range / (LANES + 1) && lane < range % (LANES + 1) ? 1 : 0;
        }
        return ranges;
    }

    private static DoubleVector load(double[] array, int at) {
        return DoubleVector.fromArray(SPECIES, array, at);
    }

    private static DoubleVector splat(double value) {
        return DoubleVector.broadcast(SPECIES, value);
    }

    @Override
    public void multiply(double[] a, int aAt, double[] b, int bAt, int depth, double[] c, int cAt) {
        if (LANES == ROWS) {
            multiplyOneVector(a, aAt, b, bAt, depth, c, cAt);
        } else if (2 * LANES == ROWS) {
            multiplyTwoVectors(a, aAt, b, bAt, depth, c, cAt);
        } else {
            for (int i = 0; i < ROWS; i += 2 * LANES) {
                multiplyTwoVectors(a, aAt + i, b, bAt, depth, c, cAt + i);
            }
        }
    }

    private static void multiplyTwoVectors(double[] a, int aAt, double[] b, int bAt, int depth, double[] c, int cAt) {
        DoubleVector top0 = DoubleVector.zero(SPECIES), top1 = top0, top2 = top0, top3 = top0, top4 = top0;
        DoubleVector low0 = top0, low1 = top0, low2 = top0, low3 = top0, low4 = top0;
        for (int end = aAt + depth * ROWS; aAt < end; aAt += ROWS, bAt += TILE) {
            DoubleVector top = DoubleVector.fromArray(SPECIES, a, aAt);
            DoubleVector low = DoubleVector.fromArray(SPECIES, a, aAt + LANES);
            DoubleVector x = DoubleVector.broadcast(SPECIES, b[bAt]);
            top0 = top.fma(x, top0);
            low0 = low.fma(x, low0);
            x = DoubleVector.broadcast(SPECIES, b[bAt + 1]);
            top1 = top.fma(x, top1);
            low1 = low.fma(x, low1);
            x = DoubleVector.broadcast(SPECIES, b[bAt + 2]);
            top2 = top.fma(x, top2);
            low2 = low.fma(x, low2);
            x = DoubleVector.broadcast(SPECIES, b[bAt + 3]);
            top3 = top.fma(x, top3);
            low3 = low.fma(x, low3);
            x = DoubleVector.broadcast(SPECIES, b[bAt + 4]);
            top4 = top.fma(x, top4);
            low4 = low.fma(x, low4);
        }
        top0.intoArray(c, cAt);
        low0.intoArray(c, cAt + LANES);
        top1.intoArray(c, cAt + ROWS);
        low1.intoArray(c, cAt + ROWS + LANES);
        top2.intoArray(c, cAt + 2 * ROWS);
        low2.intoArray(c, cAt + 2 * ROWS + LANES);
        top3.intoArray(c, cAt + 3 * ROWS);
        low3.intoArray(c, cAt + 3 * ROWS + LANES);
        top4.intoArray(c, cAt + 4 * ROWS);
        low4.intoArray(c, cAt + 4 * ROWS + LANES);
    }

    /** Even and odd columns of A have accumulators of their own, since five would not hide the latency of an FMA. */
    private static void multiplyOneVector(double[] a, int aAt, double[] b, int bAt, int depth, double[] c, int cAt) {
        DoubleVector even0 = DoubleVector.zero(SPECIES), even1 = even0, even2 = even0, even3 = even0, even4 = even0;
        DoubleVector odd0 = even0, odd1 = even0, odd2 = even0, odd3 = even0, odd4 = even0;
        for (int end = aAt + (depth - 1) * ROWS; aAt < end; aAt += 2 * ROWS, bAt += 2 * TILE) {
            DoubleVector even = DoubleVector.fromArray(SPECIES, a, aAt);
            DoubleVector odd = DoubleVector.fromArray(SPECIES, a, aAt + ROWS);
            even0 = even.fma(DoubleVector.broadcast(SPECIES, b[bAt]), even0);
            even1 = even.fma(DoubleVector.broadcast(SPECIES, b[bAt + 1]), even1);
            even2 = even.fma(DoubleVector.broadcast(SPECIES, b[bAt + 2]), even2);
            even3 = even.fma(DoubleVector.broadcast(SPECIES, b[bAt + 3]), even3);
            even4 = even.fma(DoubleVector.broadcast(SPECIES, b[bAt + 4]), even4);
            odd0 = odd.fma(DoubleVector.broadcast(SPECIES, b[bAt + TILE]), odd0);
            odd1 = odd.fma(DoubleVector.broadcast(SPECIES, b[bAt + TILE + 1]), odd1);
            odd2 = odd.fma(DoubleVector.broadcast(SPECIES, b[bAt + TILE + 2]), odd2);
            odd3 = odd.fma(DoubleVector.broadcast(SPECIES, b[bAt + TILE + 3]), odd3);
            odd4 = odd.fma(DoubleVector.broadcast(SPECIES, b[bAt + TILE + 4]), odd4);
        }
        even0.add(odd0).intoArray(c, cAt);
        even1.add(odd1).intoArray(c, cAt + ROWS);
        even2.add(odd2).intoArray(c, cAt + 2 * ROWS);
        even3.add(odd3).intoArray(c, cAt + 3 * ROWS);
        even4.add(odd4).intoArray(c, cAt + 4 * ROWS);
        if (depth % 2 == 1) {
            addOuterProduct(a, aAt, b, bAt, c, cAt);
        }
    }

    private static void addOuterProduct(double[] a, int aAt, double[] b, int bAt, double[] c, int cAt) {
        for (int j = 0; j < TILE; j++) {
            load(a, aAt).fma(splat(b[bAt + j]), load(c, cAt + j * ROWS)).intoArray(c, cAt + j * ROWS);
        }
    }

    /** Each run of rows that lands in one vector of the target is moved by one shifted load a column. */
    @Override
    public void scatter(double[] c, int[] rowAt, int[] columnAt, int columns, double[] target) {
        for (int row = 0, length; row < ROWS; row += length) {
            length = 1;
            if (rowAt[row] < 0) {
                continue;
            }
            int lane = rowAt[row] & (LANES - 1);
            while (row + length < ROWS && lane + length < LANES && rowAt[row + length] == rowAt[row] + length) {
                length++;
            }
            int range = (lane * (LANES + 1) + lane + length) * LANES;
            subtractLanes(c, ROWS + row - lane, range, columnAt, columns, target, rowAt[row] - lane);
        }
    }

    private static void subtractLanes(
            double[] c, int cAt, int range, int[] columnAt, int columns, double[] target, int targetAt) {
        DoubleVector zero = DoubleVector.zero(SPECIES);
        VectorMask<Double> lanes = load(LANE_RANGES, range).compare(VectorOperators.GT, zero);
        for (int j = 0; j < columns; j++) {
            int at = targetAt + columnAt[j];
            load(target, at).sub(zero.blend(load(c, cAt + j * ROWS), lanes)).intoArray(target, at);
        }
    }

    @Override
    public void substitute(double[] a, int aAt, int depth, double[] c, double[] t, int tAt) {
        for (int i = 0; i < ROWS; i += LANES) {
            if (depth == TILE) {
                substituteTile(a, aAt + i, c, i, t, tAt);
            } else {
                substituteRemainder(a, aAt + i, depth, c, i, t, tAt);
            }
        }
    }

    private static void substituteTile(double[] a, int aAt, double[] c, int cAt, double[] t, int tAt) {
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

    private static void substituteRemainder(double[] a, int aAt, int depth, double[] c, int cAt, double[] t, int tAt) {
        for (int j = 0; j < depth; j++) {
            DoubleVector x = load(a, aAt + j * ROWS).sub(load(c, cAt + j * ROWS));
            for (int p = 0; p < j; p++) {
                x = load(a, aAt + p * ROWS).fma(splat(-t[tAt + p * TILE + j]), x);
            }
            x.intoArray(a, aAt + j * ROWS);
        }
    }

    @Override
    public void scale(double[] a, int aAt, int depth, double[] factors) {
        for (int i = 0; i < depth * ROWS; i += LANES) {
            load(a, aAt + i).mul(splat(factors[i >>> Sliver.SHIFT])).intoArray(a, aAt + i);
        }
    }

    @Override
    public boolean isBounded(double[] a, int aAt, int depth, double limit) {
        // x + |x| is zero exactly for x ≤ 0, and the sum keeps a NaN.
        DoubleVector bound = splat(limit);
        DoubleVector excess = DoubleVector.zero(SPECIES);
        for (int i = 0; i < depth * ROWS; i += LANES) {
            DoubleVector over = load(a, aAt + i).abs().sub(bound);
            excess = excess.add(over.add(over.abs()));
        }
        return excess.reduceLanes(VectorOperators.ADD) == 0;
    }

    @Override
    public void subtractProduct(double[] a, int aAt, int depth, double[] x, double[] y, int yAt) {
        if (LANES == ROWS) {
            subtractOneVector(a, aAt, depth, x, y, yAt);
        } else {
            for (int i = 0; i < ROWS; i += 2 * LANES) {
                subtractTwoVectors(a, aAt + i, depth, x, y, yAt + i);
            }
        }
    }

    private static void subtractOneVector(double[] a, int aAt, int depth, double[] x, double[] y, int yAt) {
        DoubleVector sum = DoubleVector.zero(SPECIES);
        for (int p = 0; p < depth; p++) {
            sum = load(a, aAt + p * ROWS).fma(splat(x[p]), sum);
        }
        load(y, yAt).sub(sum).intoArray(y, yAt);
    }

    private static void subtractTwoVectors(double[] a, int aAt, int depth, double[] x, double[] y, int yAt) {
        DoubleVector top = DoubleVector.zero(SPECIES), low = top;
        for (int p = 0; p < depth; p++) {
            DoubleVector factor = splat(x[p]);
            top = load(a, aAt + p * ROWS).fma(factor, top);
            low = load(a, aAt + p * ROWS + LANES).fma(factor, low);
        }
        load(y, yAt).sub(top).intoArray(y, yAt);
        load(y, yAt + LANES).sub(low).intoArray(y, yAt + LANES);
    }

    /** The backward sweep reads the whole factor from its end, as one stream that the processor can fetch ahead. */
    @Override
    public void addTransposedProduct(double[] a, int aAt, int depth, double[] y, int yAt, double[] sums) {
        if (LANES == ROWS) {
            addOneVector(a, aAt, depth, y, yAt, sums);
        } else {
            for (int i = 0; i < ROWS; i += 2 * LANES) {
                addTwoVectors(a, aAt + i, depth, y, yAt + i, sums);
            }
        }
    }

    private static void addOneVector(double[] a, int aAt, int depth, double[] y, int yAt, double[] sums) {
        DoubleVector weights = load(y, yAt);
        for (int p = depth - 1; p >= 0; p--) {
            load(a, aAt + p * ROWS).fma(weights, load(sums, p * LANES)).intoArray(sums, p * LANES);
        }
    }

    private static void addTwoVectors(double[] a, int aAt, int depth, double[] y, int yAt, double[] sums) {
        DoubleVector top = load(y, yAt);
        DoubleVector low = load(y, yAt + LANES);
        for (int p = depth - 1; p >= 0; p--) {
            DoubleVector sum = load(a, aAt + p * ROWS).fma(top, load(sums, p * LANES));
            load(a, aAt + p * ROWS + LANES).fma(low, sum).intoArray(sums, p * LANES);
        }
    }

    @Override
    public int lanes() {
        return LANES;
    }
}
