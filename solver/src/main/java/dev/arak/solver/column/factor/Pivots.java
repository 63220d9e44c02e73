package dev.arak.solver.column.factor;

import dev.arak.solver.engine.Problem;
import dev.arak.solver.vectors.Vector;

/** The block diagonal D, and its inverse. A 2×2 block is known by its first column, and is symmetric or Hermitian. */
public final class Pivots {
    public final Planes diagonal;
    public final Planes inverse;

    /** The entries below the diagonal; empty if there are no 2×2 blocks. */
    public final Planes below;

    public final Planes inverseBelow;

    /** -1 if an entry above the diagonal is the conjugate of its mirror image, and otherwise 1. */
    public final int sign;

    /** About the least singular value of the blocks that were inverted, its column, and their largest entry. */
    double smallest;

    int smallestColumn;
    public double largest;

    public Pivots(int order, Problem problem, boolean pairs) {
        boolean complex = problem.type().complex();
        diagonal = new Planes(order, complex);
        inverse = new Planes(order, complex);
        below = new Planes(pairs ? order : 0, complex);
        inverseBelow = new Planes(pairs ? order : 0, complex);
        sign = problem.form().conjugates() ? -1 : 1;
        restart();
    }

    void restart() {
        smallest = Double.POSITIVE_INFINITY;
        smallestColumn = -1;
        largest = 0;
    }

    /** Notes a pivot's size, and returns whether it can be divided by. */
    boolean admits(int column, double size) {
        if (size < smallest) {
            smallest = size;
            smallestColumn = column;
        }
        if (!(size <= largest)) {
            largest = Double.isNaN(size) ? Double.POSITIVE_INFINITY : size;
        }
        return size >= Double.MIN_NORMAL && size <= Double.MAX_VALUE;
    }

    /** Inverts a 1×1 block, if that can be done. */
    public boolean invert(int column) {
        dropRounding(column);
        reciprocal(column, diagonal.re[column], diagonal.im(column));
        return admits(column, diagonal.abs(column));
    }

    /** A Hermitian matrix has a real diagonal. */
    private void dropRounding(int column) {
        if (sign < 0) {
            diagonal.set(column, diagonal.re[column], 0);
        }
    }

    private void reciprocal(int column, double re, double im) {
        if (im == 0) {
            inverse.set(column, 1 / re, 0);
            return;
        }
        // Dividing by the larger part first keeps the squares in range.
        double scale = 1 / Math.max(Math.abs(re), Math.abs(im));
        double x = re * scale;
        double y = im * scale;
        double factor = scale / (x * x + y * y);
        inverse.set(column, x * factor, -y * factor);
    }

    /** Inverts a 2×2 block, unless cancellation in its determinant would spoil the result. Its size is not noted yet. */
    public boolean invertPair(int first) {
        int second = first + 1;
        dropRounding(first);
        dropRounding(second);
        double aRe = diagonal.re[first];
        double aIm = diagonal.im(first);
        double cRe = below.re[first];
        double cIm = below.im(first);
        double dRe = diagonal.re[second];
        double dIm = diagonal.im(second);
        double re = (aRe * dRe - aIm * dIm) - (cRe * cRe - sign * cIm * cIm);
        double im = (aRe * dIm + aIm * dRe) - (1 + sign) * cRe * cIm;
        reciprocal(first, re, im);
        double overRe = inverse.re[first];
        double overIm = inverse.im(first);
        inverse.multiply(first, dRe, dIm);
        inverse.set(second, aRe, aIm);
        inverse.multiply(second, overRe, overIm);
        inverseBelow.set(first, -cRe, -cIm);
        inverseBelow.multiply(first, overRe, overIm);
        double determinant = Vector.modulus(re, im);
        return determinant
                        >= Math.max(diagonal.abs(first) * diagonal.abs(second), below.abs(first) * below.abs(first)) / 2
                && determinant >= Double.MIN_NORMAL;
    }

    /** Notes the sizes of a 2×2 block that has been inverted. */
    public boolean admitsPair(int first) {
        return admits(first, 1 / largestOfPair(inverse, inverseBelow, first))
                && admits(first, largestOfPair(diagonal, below, first));
    }

    private static double largestOfPair(Planes on, Planes under, int first) {
        return Math.max(under.abs(first), on.largest(first, first + 2));
    }

    public void divide(int column, Planes values, int from, int to) {
        for (int at = from; at < to; at++) {
            values.multiply(at, inverse.re[column], inverse.im(column));
        }
    }

    /**
     * Multiplies two numbers by the inverse of a 2×2 block.
     *
     * @param asRow whether they stand to its left, and not to its right
     */
    public void dividePair(int first, Planes values, int one, int other, boolean asRow) {
        double oneRe = values.re[one];
        double oneIm = values.im(one);
        double otherRe = values.re[other];
        double otherIm = values.im(other);
        double re = inverseBelow.re[first];
        double toOne = (asRow ? 1 : sign) * inverseBelow.im(first);
        double toOther = sign * toOne;
        divide(first, values, one, one + 1);
        divide(first + 1, values, other, other + 1);
        values.add(one, otherRe * re - otherIm * toOne, otherRe * toOne + otherIm * re);
        values.add(other, oneRe * re - oneIm * toOther, oneRe * toOther + oneIm * re);
    }

    long bytes() {
        return 2 * (diagonal.bytes() + below.bytes());
    }
}
