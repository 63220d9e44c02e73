package dev.arak.kernels.fp64.dense;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;

import dev.arak.kernels.fp64.micro.MicroKernels;
import dev.arak.kernels.fp64.micro.Sliver;
import java.util.Arrays;

/** y -= A·x for one sliver of A at a time, in real or complex numbers. */
public final class Gemv {
    private final MicroKernels micro;
    private final int planes;

    /** What multiplies A's planes to give y's real plane, (re, -im), and its imaginary plane, (im, re). */
    private double[] forReal = {};

    private double[] forImaginary = {};
    private double[] sums = {};

    public Gemv(MicroKernels micro, int planes) {
        this.micro = micro;
        this.planes = planes;
    }

    public void reserve(int length) {
        forReal = Sliver.atLeast(forReal, length * planes);
        forImaginary = Sliver.atLeast(forImaginary, length * planes);
    }

    /** Sets x(p). */
    public void set(int p, double re, double im) {
        forReal[p * planes] = re;
        if (planes == 2) {
            forReal[2 * p + 1] = -im;
            forImaginary[2 * p] = im;
            forImaginary[2 * p + 1] = re;
        }
    }

    /** x from its {@link #conjugate}. */
    public void setConjugate(double[] conjugate, int length) {
        reserve(length);
        for (int p = 0; p < length; p++) {
            set(p, conjugate[p * planes], planes == 1 ? 0 : -conjugate[2 * p + 1]);
        }
    }

    /** x = D·(a row of the block), on the columns from {@code from} to before {@code to}. */
    public void setScaledRow(BlockDiagonal d, Block block, int row, int sign, int from, int to) {
        d.multiply(block.data, block.rowAt(row), ROWS, sign, from, to, forReal);
        for (int p = 0; planes == 2 && p < to - from; p++) {
            set(p, forReal[2 * p], forReal[2 * p + 1]);
        }
    }

    /** {@code product} = Aᵀ·y, for the first real columns of a block. */
    public void transposedProduct(
            Block a, int rows, int columns, double[] y, int yAt, double[] product, int productAt) {
        int lanes = micro.lanes();
        sums = Sliver.atLeast(sums, columns * lanes);
        Arrays.fill(sums, 0, columns * lanes, 0);
        int top = 0;
        for (int step = micro.streams() * ROWS; top + step - ROWS < rows; top += step) {
            micro.addTransposedProducts(a.data, a.rowAt(top), a.stride, columns, y, yAt + top, ROWS, sums);
        }
        for (; top < rows; top += ROWS) {
            micro.addTransposedProduct(a.data, a.rowAt(top), columns, y, yAt + top, sums);
        }
        for (int j = 0; j < columns; j++) {
            product[productAt + j] = total(sums, j, lanes);
        }
    }

    /** An entry that the micro-kernels have left as partial sums. */
    public static double total(double[] sums, int entry, int lanes) {
        double sum = 0;
        for (int lane = 0; lane < lanes; lane++) {
            sum += sums[entry * lanes + lane];
        }
        return sum;
    }

    /** The conjugate of x, with complex entries as pairs. */
    public double[] conjugate() {
        return forReal;
    }

    /** For {@link MicroKernels#streams} slivers of the block that are {@code gap} rows apart, and the same rows of y. */
    public void subtractStreams(Block block, int top, int gap, int columns, double[] y, int spacing) {
        int at = block.rowAt(top);
        int far = block.rowAt(top + gap) - at;
        micro.subtractProducts(block.data, at, far, columns * planes, forReal, y, top, gap);
        if (planes == 2) {
            micro.subtractProducts(block.data, at, far, 2 * columns, forImaginary, y, top + spacing, gap);
        }
    }

    /**
     * Subtracts the product of one sliver from y.
     *
     * @param spacing from y's real plane to its imaginary one
     */
    public void subtract(double[] a, int aAt, int columns, double[] y, int yAt, int spacing) {
        micro.subtractProduct(a, aAt, columns * planes, forReal, y, yAt);
        if (planes == 2) {
            micro.subtractProduct(a, aAt, columns * planes, forImaginary, y, yAt + spacing);
        }
    }
}
