package dev.arak.kernels;

/** A symmetric or Hermitian 2×2 pivot with its inverse. It is set again and again, so that pivoting makes no garbage. */
public final class PairPivot {
    /** The places of the entries, row by row; those of the inverse lie {@link #INVERSE} further on. */
    public static final int FIRST = 0;

    public static final int ABOVE = 1;
    public static final int BELOW = 2;
    public static final int SECOND = 3;
    public static final int INVERSE = 4;

    public final double[] re = new double[2 * INVERSE];
    public final double[] im = new double[2 * INVERSE];

    public void set(int place, double real, double imaginary) {
        re[place] = real;
        im[place] = imaginary;
    }

    /**
     * Completes a pivot whose lower triangle is set. Returns false if cancellation in the determinant has spoilt the
     * inverse; then one of the diagonal entries is about as large as the others.
     *
     * @param sign -1 if it is Hermitian, and otherwise 1
     */
    public boolean invert(int sign) {
        set(ABOVE, re[BELOW], sign * im[BELOW]);
        double real =
                (re[FIRST] * re[SECOND] - im[FIRST] * im[SECOND]) - (re[ABOVE] * re[BELOW] - im[ABOVE] * im[BELOW]);
        double imaginary =
                (re[FIRST] * im[SECOND] + im[FIRST] * re[SECOND]) - (re[ABOVE] * im[BELOW] + im[ABOVE] * re[BELOW]);
        double overRe = Complex.reciprocal(real, imaginary);
        double overIm = imaginary == 0 ? 0 : -Complex.reciprocal(/* re= */ imaginary, /* im= */ real);
        setInverse(FIRST, SECOND, overRe, overIm);
        setInverse(ABOVE, ABOVE, -overRe, -overIm);
        setInverse(BELOW, BELOW, -overRe, -overIm);
        setInverse(SECOND, FIRST, overRe, overIm);
        double determinant = abs(real, imaginary);
        return determinant >= Math.max(abs(FIRST) * abs(SECOND), abs(BELOW) * abs(BELOW)) / 2
                && determinant >= Double.MIN_NORMAL;
    }

    private void setInverse(int place, int from, double real, double imaginary) {
        set(INVERSE + place, re[from] * real - im[from] * imaginary, re[from] * imaginary + im[from] * real);
    }

    /** Duff and Reid's bound on the new entries of L, from the largest entries of the two columns outside the pivot. */
    public double growth(double firstRest, double secondRest) {
        double across = abs(INVERSE + BELOW);
        return Math.max(
                abs(INVERSE + FIRST) * firstRest + across * secondRest,
                across * firstRest + abs(INVERSE + SECOND) * secondRest);
    }

    /** About the least singular value. */
    public double smallest() {
        return 1 / (Math.max(abs(INVERSE + FIRST), abs(INVERSE + SECOND)) + abs(INVERSE + BELOW));
    }

    /** The largest entry. */
    public double largest() {
        return Math.max(abs(BELOW), Math.max(abs(FIRST), abs(SECOND)));
    }

    private double abs(int place) {
        return abs(re[place], im[place]);
    }

    private static double abs(double real, double imaginary) {
        return imaginary == 0 ? Math.abs(real) : Math.hypot(real, imaginary);
    }
}
