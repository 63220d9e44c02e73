package dev.arak.solver.vectors;

import dev.arak.kernels.Complex;
import dev.arak.matrix.access.DenseStorage;
import dev.arak.solver.machine.Loops;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * A vector as it lies in arrays that may hold others too.
 *
 * @param im empty if it is real
 * @param sign -1 if the arrays hold its conjugate, and otherwise 1
 */
@SuppressWarnings("ArrayRecordComponent")
public record Column(double[] re, double[] im, int offset, int length, int sign) {
    private static final double[] NONE = {};

    /** A range of a matrix's columns. */
    public static List<Column> of(DenseStorage matrix, int from, int to, int sign) {
        double[] im = Objects.requireNonNullElse(matrix.imaginary(), NONE);
        List<Column> columns = new ArrayList<>(to - from);
        for (int column = from; column < to; column++) {
            columns.add(new Column(matrix.real(), im, column * matrix.rows(), matrix.rows(), sign));
        }
        return columns;
    }

    public boolean isComplex() {
        return im.length > 0;
    }

    /** About the largest of the entries times their weights, in one plane or both. */
    public double size(double[] weights, boolean real, boolean imaginary) {
        return Math.max(real ? size(re, weights) : 0, imaginary && isComplex() ? size(im, weights) : 0);
    }

    private double size(double[] plane, double[] weights) {
        double largest = 0;
        for (int i = 0; i < length; i++) {
            double weighted = Math.abs(plane[offset + i]) * weights[i];
            if (weighted > largest) {
                largest = weighted;
            }
        }
        return largest;
    }

    /** A vector that is complex if asked to be, and may only be read: it is a copy only where it must be. */
    public Vector read(boolean complex, Loops loops) {
        if (length == re.length && sign > 0 && complex == isComplex()) {
            return new Vector(re, im, loops);
        }
        double[] imaginary =
                isComplex() ? Arrays.copyOfRange(im, offset, offset + length) : new double[complex ? length : 0];
        Vector vector = new Vector(Arrays.copyOfRange(re, offset, offset + length), imaginary, loops);
        return sign < 0 ? vector.conjugate() : vector;
    }

    /** The power of two to divide by, which brings entries of this size near 1 with no rounding. */
    public static double unitFor(double size) {
        return Math.scalb(1.0, Math.max(Double.MIN_EXPONENT, Math.getExponent(size)));
    }

    public double abs(int i) {
        return isComplex() ? Vector.modulus(re[offset + i], im[offset + i]) : Math.abs(re[offset + i]);
    }

    public Complex get(int i) {
        return new Complex(re[offset + i], isComplex() ? sign * im[offset + i] : 0);
    }

    /** this -= factor·other. A real column takes only real terms. */
    public void subtract(Complex factor, Vector other) {
        for (int i = 0; i < length; i++) {
            double otherIm = other.isComplex() ? other.im[i] : 0;
            re[offset + i] -= factor.re() * other.re[i] - factor.im() * otherIm;
            if (isComplex()) {
                im[offset + i] -= sign * (factor.re() * otherIm + factor.im() * other.re[i]);
            }
        }
    }

    public void write(Vector vector) {
        System.arraycopy(vector.re, 0, re, offset, length);
        for (int i = 0; i < vector.im.length; i++) {
            im[offset + i] = sign * vector.im[i];
        }
    }

    /** Fills a vector with the entries in the given order. */
    public void gather(int[] order, Vector vector) {
        for (int k = 0; k < length; k++) {
            vector.re[k] = re[offset + order[k]];
        }
        for (int k = 0; k < vector.im.length; k++) {
            vector.im[k] = isComplex() ? sign * im[offset + order[k]] : 0;
        }
    }

    /** The reverse of {@link #gather}. */
    public void scatter(int[] order, Vector vector) {
        for (int k = 0; k < length; k++) {
            re[offset + order[k]] = vector.re[k];
        }
        for (int k = 0; k < vector.im.length; k++) {
            im[offset + order[k]] = sign * vector.im[k];
        }
    }
}
