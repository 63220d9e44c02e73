package dev.arak.kernels.fp64;

import static dev.arak.kernels.fp64.Sliver.ROWS;
import static dev.arak.kernels.fp64.Sliver.TILE;
import static dev.arak.kernels.fp64.Vectors.LANES;
import static dev.arak.kernels.fp64.Vectors.SPECIES;
import static dev.arak.kernels.fp64.Vectors.load;
import static dev.arak.kernels.fp64.Vectors.splat;

import dev.arak.kernels.VectorSupport;
import jdk.incubator.vector.DoubleVector;

/** {@link MicroKernels#multiply} in registers, for each size of vector. */
final class TileLoops {
    /**
     * C2 hoists the range checks of the operand that a loop counts along. Where it strip-mines loops, as under G1, A is the
     * better one by a few percent. Elsewhere, checks of B among the FMAs make it spill, which more than halves the rate.
     * This is a mask, since a branch in the loop's test would spill too.
     */
    private static final int ALONG_A = VectorSupport.stripMinesLoops() ? -1 : 0;

    private TileLoops() {}

    /** For NEON, whose 32 registers hold twenty accumulators: as many as four FMA pipes need. */
    static void multiplyFourVectors(double[] a, int aAt, double[] b, int bAt, int depth, double[] c, int cAt) {
        DoubleVector zero = DoubleVector.zero(SPECIES);
        DoubleVector top0 = zero, top1 = zero, top2 = zero, top3 = zero, top4 = zero;
        DoubleVector high0 = zero, high1 = zero, high2 = zero, high3 = zero, high4 = zero;
        DoubleVector mid0 = zero, mid1 = zero, mid2 = zero, mid3 = zero, mid4 = zero;
        DoubleVector low0 = zero, low1 = zero, low2 = zero, low3 = zero, low4 = zero;
        for (int end = ((aAt + depth * ROWS) & ALONG_A) + ((bAt + depth * TILE) & ~ALONG_A);
                (aAt & ALONG_A) + (bAt & ~ALONG_A) < end;
                aAt += ROWS, bAt += TILE) {
            DoubleVector top = DoubleVector.fromArray(SPECIES, a, aAt);
            DoubleVector high = DoubleVector.fromArray(SPECIES, a, aAt + LANES);
            DoubleVector mid = DoubleVector.fromArray(SPECIES, a, aAt + 2 * LANES);
            DoubleVector low = DoubleVector.fromArray(SPECIES, a, aAt + 3 * LANES);
            DoubleVector x = DoubleVector.broadcast(SPECIES, b[bAt]);
            top0 = top.fma(x, top0);
            high0 = high.fma(x, high0);
            mid0 = mid.fma(x, mid0);
            low0 = low.fma(x, low0);
            x = DoubleVector.broadcast(SPECIES, b[bAt + 1]);
            top1 = top.fma(x, top1);
            high1 = high.fma(x, high1);
            mid1 = mid.fma(x, mid1);
            low1 = low.fma(x, low1);
            x = DoubleVector.broadcast(SPECIES, b[bAt + 2]);
            top2 = top.fma(x, top2);
            high2 = high.fma(x, high2);
            mid2 = mid.fma(x, mid2);
            low2 = low.fma(x, low2);
            x = DoubleVector.broadcast(SPECIES, b[bAt + 3]);
            top3 = top.fma(x, top3);
            high3 = high.fma(x, high3);
            mid3 = mid.fma(x, mid3);
            low3 = low.fma(x, low3);
            x = DoubleVector.broadcast(SPECIES, b[bAt + 4]);
            top4 = top.fma(x, top4);
            high4 = high.fma(x, high4);
            mid4 = mid.fma(x, mid4);
            low4 = low.fma(x, low4);
        }
        top0.intoArray(c, cAt);
        high0.intoArray(c, cAt + LANES);
        mid0.intoArray(c, cAt + 2 * LANES);
        low0.intoArray(c, cAt + 3 * LANES);
        top1.intoArray(c, cAt + ROWS);
        high1.intoArray(c, cAt + ROWS + LANES);
        mid1.intoArray(c, cAt + ROWS + 2 * LANES);
        low1.intoArray(c, cAt + ROWS + 3 * LANES);
        top2.intoArray(c, cAt + 2 * ROWS);
        high2.intoArray(c, cAt + 2 * ROWS + LANES);
        mid2.intoArray(c, cAt + 2 * ROWS + 2 * LANES);
        low2.intoArray(c, cAt + 2 * ROWS + 3 * LANES);
        top3.intoArray(c, cAt + 3 * ROWS);
        high3.intoArray(c, cAt + 3 * ROWS + LANES);
        mid3.intoArray(c, cAt + 3 * ROWS + 2 * LANES);
        low3.intoArray(c, cAt + 3 * ROWS + 3 * LANES);
        top4.intoArray(c, cAt + 4 * ROWS);
        high4.intoArray(c, cAt + 4 * ROWS + LANES);
        mid4.intoArray(c, cAt + 4 * ROWS + 2 * LANES);
        low4.intoArray(c, cAt + 4 * ROWS + 3 * LANES);
    }

    /** For AVX2: ten accumulators are the most that the compiler keeps in its 16 registers. */
    static void multiplyTwoVectors(double[] a, int aAt, double[] b, int bAt, int depth, double[] c, int cAt) {
        DoubleVector top0 = DoubleVector.zero(SPECIES), top1 = top0, top2 = top0, top3 = top0, top4 = top0;
        DoubleVector low0 = top0, low1 = top0, low2 = top0, low3 = top0, low4 = top0;
        for (int end = ((aAt + depth * ROWS) & ALONG_A) + ((bAt + depth * TILE) & ~ALONG_A);
                (aAt & ALONG_A) + (bAt & ~ALONG_A) < end;
                aAt += ROWS, bAt += TILE) {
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

    /** For AVX-512. Even and odd columns of A have accumulators of their own, since five would leave the FMAs waiting. */
    static void multiplyOneVector(double[] a, int aAt, double[] b, int bAt, int depth, double[] c, int cAt) {
        DoubleVector even0 = DoubleVector.zero(SPECIES), even1 = even0, even2 = even0, even3 = even0, even4 = even0;
        DoubleVector odd0 = even0, odd1 = even0, odd2 = even0, odd3 = even0, odd4 = even0;
        for (int end = bAt + (depth - 1) * TILE; bAt < end; aAt += 2 * ROWS, bAt += 2 * TILE) {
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
}
