package dev.arak.kernels.fp64.micro;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;
import static dev.arak.kernels.fp64.micro.Sliver.TILE;
import static dev.arak.kernels.fp64.micro.Vectors.LANES;
import static dev.arak.kernels.fp64.micro.Vectors.SPECIES;

import dev.arak.kernels.VectorSupport;
import jdk.incubator.vector.DoubleVector;

/**
 * {@link MicroKernels#multiply} in registers, on four, two or one vectors of each column of A. They are parts of one
 * sliver, or of several where a vector holds a sliver's whole column.
 */
final class TileLoops {
    /**
     * C2 hoists the range checks of the operand that a loop counts along. Where it strip-mines loops, as under G1, A is the
     * better one by a few percent. Elsewhere, checks of B among the FMAs make it spill, which more than halves the rate.
     * This is a mask, since a branch in the loop's test would spill too.
     */
    private static final int ALONG_A = VectorSupport.stripMinesLoops() ? -1 : 0;

    private TileLoops() {}

    /** Twenty accumulators, for the 32 registers of NEON and AVX-512. */
    static void multiplyFourVectors(
            double[] a, int aAt, int aGap, double[] b, int bAt, int depth, double[] c, int cAt, int cGap) {
        int aStep = LANES == ROWS ? aGap : LANES;
        int cStep = LANES == ROWS ? cGap : LANES;
        DoubleVector zero = DoubleVector.zero(SPECIES);
        DoubleVector top0 = zero, top1 = zero, top2 = zero, top3 = zero, top4 = zero;
        DoubleVector high0 = zero, high1 = zero, high2 = zero, high3 = zero, high4 = zero;
        DoubleVector mid0 = zero, mid1 = zero, mid2 = zero, mid3 = zero, mid4 = zero;
        DoubleVector low0 = zero, low1 = zero, low2 = zero, low3 = zero, low4 = zero;
        for (int end = ((aAt + depth * ROWS) & ALONG_A) + ((bAt + depth * TILE) & ~ALONG_A);
                (aAt & ALONG_A) + (bAt & ~ALONG_A) < end;
                aAt += ROWS, bAt += TILE) {
            DoubleVector top = DoubleVector.fromArray(SPECIES, a, aAt);
            DoubleVector high = DoubleVector.fromArray(SPECIES, a, aAt + aStep);
            DoubleVector mid = DoubleVector.fromArray(SPECIES, a, aAt + 2 * aStep);
            DoubleVector low = DoubleVector.fromArray(SPECIES, a, aAt + 3 * aStep);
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
        high0.intoArray(c, cAt + cStep);
        mid0.intoArray(c, cAt + 2 * cStep);
        low0.intoArray(c, cAt + 3 * cStep);
        top1.intoArray(c, cAt + ROWS);
        high1.intoArray(c, cAt + ROWS + cStep);
        mid1.intoArray(c, cAt + ROWS + 2 * cStep);
        low1.intoArray(c, cAt + ROWS + 3 * cStep);
        top2.intoArray(c, cAt + 2 * ROWS);
        high2.intoArray(c, cAt + 2 * ROWS + cStep);
        mid2.intoArray(c, cAt + 2 * ROWS + 2 * cStep);
        low2.intoArray(c, cAt + 2 * ROWS + 3 * cStep);
        top3.intoArray(c, cAt + 3 * ROWS);
        high3.intoArray(c, cAt + 3 * ROWS + cStep);
        mid3.intoArray(c, cAt + 3 * ROWS + 2 * cStep);
        low3.intoArray(c, cAt + 3 * ROWS + 3 * cStep);
        top4.intoArray(c, cAt + 4 * ROWS);
        high4.intoArray(c, cAt + 4 * ROWS + cStep);
        mid4.intoArray(c, cAt + 4 * ROWS + 2 * cStep);
        low4.intoArray(c, cAt + 4 * ROWS + 3 * cStep);
    }

    /** Ten accumulators, the most that the compiler keeps in AVX2's 16 registers. */
    static void multiplyTwoVectors(
            double[] a, int aAt, int aGap, double[] b, int bAt, int depth, double[] c, int cAt, int cGap) {
        int aStep = LANES == ROWS ? aGap : LANES;
        int cStep = LANES == ROWS ? cGap : LANES;
        DoubleVector top0 = DoubleVector.zero(SPECIES), top1 = top0, top2 = top0, top3 = top0, top4 = top0;
        DoubleVector low0 = top0, low1 = top0, low2 = top0, low3 = top0, low4 = top0;
        for (int end = ((aAt + depth * ROWS) & ALONG_A) + ((bAt + depth * TILE) & ~ALONG_A);
                (aAt & ALONG_A) + (bAt & ~ALONG_A) < end;
                aAt += ROWS, bAt += TILE) {
            DoubleVector top = DoubleVector.fromArray(SPECIES, a, aAt);
            DoubleVector low = DoubleVector.fromArray(SPECIES, a, aAt + aStep);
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
        low0.intoArray(c, cAt + cStep);
        top1.intoArray(c, cAt + ROWS);
        low1.intoArray(c, cAt + ROWS + cStep);
        top2.intoArray(c, cAt + 2 * ROWS);
        low2.intoArray(c, cAt + 2 * ROWS + cStep);
        top3.intoArray(c, cAt + 3 * ROWS);
        low3.intoArray(c, cAt + 3 * ROWS + cStep);
        top4.intoArray(c, cAt + 4 * ROWS);
        low4.intoArray(c, cAt + 4 * ROWS + cStep);
    }

    static void multiplyOneVector(double[] a, int aAt, double[] b, int bAt, int depth, double[] c, int cAt) {
        DoubleVector sum0 = DoubleVector.zero(SPECIES), sum1 = sum0, sum2 = sum0, sum3 = sum0, sum4 = sum0;
        for (int end = aAt + depth * ROWS; aAt < end; aAt += ROWS, bAt += TILE) {
            DoubleVector column = DoubleVector.fromArray(SPECIES, a, aAt);
            sum0 = column.fma(DoubleVector.broadcast(SPECIES, b[bAt]), sum0);
            sum1 = column.fma(DoubleVector.broadcast(SPECIES, b[bAt + 1]), sum1);
            sum2 = column.fma(DoubleVector.broadcast(SPECIES, b[bAt + 2]), sum2);
            sum3 = column.fma(DoubleVector.broadcast(SPECIES, b[bAt + 3]), sum3);
            sum4 = column.fma(DoubleVector.broadcast(SPECIES, b[bAt + 4]), sum4);
        }
        sum0.intoArray(c, cAt);
        sum1.intoArray(c, cAt + ROWS);
        sum2.intoArray(c, cAt + 2 * ROWS);
        sum3.intoArray(c, cAt + 3 * ROWS);
        sum4.intoArray(c, cAt + 4 * ROWS);
    }
}
