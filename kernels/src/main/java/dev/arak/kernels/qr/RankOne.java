package dev.arak.kernels.qr;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;

import dev.arak.kernels.fp64.dense.Block;
import java.util.Arrays;

/** One reflection, applied to the eight columns of a front that lie in a sliver. */
final class RankOne {
    private RankOne() {}

    /**
     * F −= τ·v·(vᴴ·F), for the rows that begin at {@code front.data[at]}.
     *
     * @param skipped how many of the columns are finished, and stay as they are
     */
    static void reflect(Block front, int at, int skipped, Segments v, int from, int length, double tau, double[] sums) {
        double[] f = front.data;
        int step = front.columnAt(1);
        Arrays.fill(sums, 0);
        add(f, at, step, v.re, from, length, tau, sums, 0);
        if (v.complex) {
            add(f, at + ROWS, step, v.im, from, length, tau, sums, 0);
            add(f, at + ROWS, step, v.re, from, length, tau, sums, ROWS);
            add(f, at, step, v.im, from, length, -tau, sums, ROWS);
        }
        for (int column = 0; column < skipped; column++) {
            sums[column] = 0;
            sums[ROWS + column] = 0;
        }
        subtract(f, at, step, v.re, from, length, 1, sums, 0);
        if (v.complex) {
            subtract(f, at, step, v.im, from, length, -1, sums, ROWS);
            subtract(f, at + ROWS, step, v.re, from, length, 1, sums, ROWS);
            subtract(f, at + ROWS, step, v.im, from, length, 1, sums, 0);
        }
    }

    private static void add(
            double[] f, int at, int step, double[] v, int from, int length, double factor, double[] sums, int to) {
        double s0 = 0;
        double s1 = 0;
        double s2 = 0;
        double s3 = 0;
        double s4 = 0;
        double s5 = 0;
        double s6 = 0;
        double s7 = 0;
        for (int k = from; k < from + length; k++, at += step) {
            double entry = v[k];
            s0 += entry * f[at];
            s1 += entry * f[at + 1];
            s2 += entry * f[at + 2];
            s3 += entry * f[at + 3];
            s4 += entry * f[at + 4];
            s5 += entry * f[at + 5];
            s6 += entry * f[at + 6];
            s7 += entry * f[at + 7];
        }
        sums[to] += factor * s0;
        sums[to + 1] += factor * s1;
        sums[to + 2] += factor * s2;
        sums[to + 3] += factor * s3;
        sums[to + 4] += factor * s4;
        sums[to + 5] += factor * s5;
        sums[to + 6] += factor * s6;
        sums[to + 7] += factor * s7;
    }

    private static void subtract(
            double[] f, int at, int step, double[] v, int from, int length, double factor, double[] sums, int of) {
        double s0 = factor * sums[of];
        double s1 = factor * sums[of + 1];
        double s2 = factor * sums[of + 2];
        double s3 = factor * sums[of + 3];
        double s4 = factor * sums[of + 4];
        double s5 = factor * sums[of + 5];
        double s6 = factor * sums[of + 6];
        double s7 = factor * sums[of + 7];
        for (int k = from; k < from + length; k++, at += step) {
            double entry = v[k];
            f[at] -= entry * s0;
            f[at + 1] -= entry * s1;
            f[at + 2] -= entry * s2;
            f[at + 3] -= entry * s3;
            f[at + 4] -= entry * s4;
            f[at + 5] -= entry * s5;
            f[at + 6] -= entry * s6;
            f[at + 7] -= entry * s7;
        }
    }
}
