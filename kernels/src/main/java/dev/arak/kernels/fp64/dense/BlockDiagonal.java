package dev.arak.kernels.fp64.dense;

import static dev.arak.kernels.fp64.micro.Sliver.narrow;

import dev.arak.kernels.Complex;
import dev.arak.kernels.PairPivot;
import java.util.Arrays;

/** A panel's part of D, or of its inverse: 1×1 and 2×2 blocks. Complex values are pairs of array elements. */
public final class BlockDiagonal {
    private static final double[] NO_VALUES = {};
    private static final byte[] NO_PARTNERS = {};

    private final int planes;
    public double[] diagonal = NO_VALUES;

    /** The entry (p, p + partner[p]). Both arrays are allocated by the first 2×2 block. */
    double[] coupling = NO_VALUES;

    private byte[] partner = NO_PARTNERS;
    private int pairs;

    public BlockDiagonal(int planes) {
        this.planes = planes;
    }

    public void reset(int size) {
        if (diagonal.length < size * planes) {
            diagonal = new double[size * planes];
        }
        pairs = 0;
    }

    /** Forgets the blocks from one row to before another. */
    public void drop(int from, int to) {
        for (int p = from; pairs > 0 && p < to; p++) {
            pairs -= partner[p] > 0 ? 1 : 0;
            partner[p] = 0;
        }
    }

    /** Sets the lower triangle of a pivot to the block at rows p and p + 1. */
    public void give(int p, PairPivot pair) {
        pair.set(PairPivot.FIRST, diagonal(p).re(), diagonal(p).im());
        pair.set(PairPivot.BELOW, coupling(p + 1).re(), coupling(p + 1).im());
        pair.set(PairPivot.SECOND, diagonal(p + 1).re(), diagonal(p + 1).im());
    }

    public int pairs() {
        return pairs;
    }

    /** Whether {@link #diagonal} alone, as real numbers, is the matrix. */
    public boolean isRealDiagonal() {
        return planes == 1 && pairs == 0;
    }

    /** 1 in the first row of a 2×2 block, -1 in its second, and otherwise 0. */
    public int partner(int p) {
        return pairs == 0 ? 0 : partner[p];
    }

    public Complex diagonal(int p) {
        return get(diagonal, p);
    }

    public Complex coupling(int p) {
        return get(coupling, p);
    }

    /** One plane of the entry (p, p), or of (p, p + partner). */
    public double part(int p, boolean coupled, int plane) {
        return (coupled ? coupling : diagonal)[p * planes + plane];
    }

    public void set(int p, double re, double im) {
        put(diagonal, p, re, im);
    }

    /** Sets the block at rows p and p + 1 to a pivot, or from {@link PairPivot#INVERSE} on to its inverse. */
    public void set(int p, PairPivot pair, int from) {
        if (pairs++ == 0) {
            if (coupling.length < diagonal.length) {
                coupling = new double[diagonal.length];
                partner = new byte[diagonal.length / planes];
            }
            Arrays.fill(partner, (byte) 0);
        }
        put(diagonal, p, narrow(pair.re[from + PairPivot.FIRST]), narrow(pair.im[from + PairPivot.FIRST]));
        put(coupling, p, narrow(pair.re[from + PairPivot.ABOVE]), narrow(pair.im[from + PairPivot.ABOVE]));
        put(coupling, p + 1, narrow(pair.re[from + PairPivot.BELOW]), narrow(pair.im[from + PairPivot.BELOW]));
        put(diagonal, p + 1, narrow(pair.re[from + PairPivot.SECOND]), narrow(pair.im[from + PairPivot.SECOND]));
        partner[p] = 1;
        partner[p + 1] = -1;
    }

    /**
     * {@code product} = M·v on the indices from {@code from} to before {@code to}, which split no block. M is this
     * matrix; v(p) begins at {@code v[at + p·planes·spacing]} and has its imaginary part, which is taken times
     * {@code sign}, {@code spacing} further on.
     */
    public void multiply(double[] v, int at, int spacing, int sign, int from, int to, double[] product) {
        if (planes == 1) {
            for (int p = from; p < to; p++) {
                product[p - from] = diagonal[p] * v[at + p * spacing];
            }
        } else {
            for (int p = from; p < to; p++) {
                double re = v[at + 2 * p * spacing];
                double im = sign * v[at + (2 * p + 1) * spacing];
                product[2 * (p - from)] = diagonal[2 * p] * re - diagonal[2 * p + 1] * im;
                product[2 * (p - from) + 1] = diagonal[2 * p] * im + diagonal[2 * p + 1] * re;
            }
        }
        for (int p = from; pairs > 0 && p < to; p++) {
            if (partner[p] != 0) {
                int q = p + partner[p];
                int entry = p * planes;
                double re = v[at + q * planes * spacing];
                product[(p - from) * planes] += coupling[entry] * re;
                if (planes == 2) {
                    double im = sign * v[at + (2 * q + 1) * spacing];
                    product[2 * (p - from)] -= coupling[entry + 1] * im;
                    product[2 * (p - from) + 1] += coupling[entry] * im + coupling[entry + 1] * re;
                }
            }
        }
    }

    private Complex get(double[] values, int p) {
        return new Complex(values[p * planes], planes == 1 ? 0 : values[2 * p + 1]);
    }

    private void put(double[] values, int p, double re, double im) {
        values[p * planes] = re;
        if (planes == 2) {
            values[2 * p + 1] = im;
        }
    }
}
