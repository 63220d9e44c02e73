package dev.arak.matrix;

/** How the upper triangle of a matrix follows from the lower one. */
public enum Symmetry {
    /** It does not: both triangles are stored. */
    GENERAL(1, 1),
    /** A = Aᵀ, for real or complex entries. */
    SYMMETRIC(1, 1),
    /** A = Aᴴ, so the diagonal is real. */
    HERMITIAN(1, -1),
    /** A = −Aᵀ, so the diagonal is zero. */
    SKEW_SYMMETRIC(-1, -1);

    private final double realSign;
    private final double imaginarySign;

    Symmetry(double realSign, double imaginarySign) {
        this.realSign = realSign;
        this.imaginarySign = imaginarySign;
    }

    /** The real part of a(j, i), given that of a(i, j). Adding 0 keeps a zero from turning negative. */
    double mirrorReal(double real) {
        return realSign * real + 0.0;
    }

    /** The imaginary part of a(j, i), given that of a(i, j). */
    double mirrorImaginary(double imaginary) {
        return imaginarySign * imaginary + 0.0;
    }
}
