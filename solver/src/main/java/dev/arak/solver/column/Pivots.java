package dev.arak.solver.column;

import dev.arak.kernels.Complex;
import dev.arak.kernels.PairPivot;
import dev.arak.solver.engine.Problem;

/** The block diagonal D, and its inverse. A 2×2 block is known by its first column, and is symmetric or Hermitian. */
public final class Pivots {
    public final Planes diagonal;
    public final Planes inverse;

    /** The entries below the diagonal; empty if there are no 2×2 blocks. */
    public final Planes below;

    public final Planes inverseBelow;

    /** The 2×2 block that was inverted last. */
    public final PairPivot pair = new PairPivot();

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
        double re = diagonal.re[column];
        double im = diagonal.im(column);
        inverse.set(
                column,
                im == 0 ? 1 / re : Complex.reciprocal(re, im),
                im == 0 ? 0 : -Complex.reciprocal(/* re= */ im, /* im= */ re));
        return admits(column, diagonal.abs(column));
    }

    /** A Hermitian matrix has a real diagonal. */
    private void dropRounding(int column) {
        if (sign < 0) {
            diagonal.set(column, diagonal.re[column], 0);
        }
    }

    /** Inverts a 2×2 block, unless cancellation in its determinant would spoil the result. Its size is not noted yet. */
    public boolean invertPair(int first) {
        dropRounding(first);
        dropRounding(first + 1);
        pair.set(PairPivot.FIRST, diagonal.re[first], diagonal.im(first));
        pair.set(PairPivot.BELOW, below.re[first], below.im(first));
        pair.set(PairPivot.SECOND, diagonal.re[first + 1], diagonal.im(first + 1));
        boolean sound = pair.invert(sign);
        take(PairPivot.FIRST, inverse, first);
        take(PairPivot.BELOW, inverseBelow, first);
        take(PairPivot.SECOND, inverse, first + 1);
        return sound;
    }

    private void take(int place, Planes into, int at) {
        into.set(at, pair.re[PairPivot.INVERSE + place], pair.im[PairPivot.INVERSE + place]);
    }

    /** Notes the sizes of the 2×2 block that was inverted last. */
    public boolean admitsPair(int first) {
        return admits(first, pair.smallest()) && admits(first, pair.largest());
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
