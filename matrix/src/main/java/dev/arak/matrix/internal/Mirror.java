package dev.arak.matrix.internal;

/** The rule that gives a(j, i) from a(i, j). The public {@code Symmetry} has the same constants, and rests on these. */
public enum Mirror {
    GENERAL,
    SYMMETRIC,
    HERMITIAN,
    SKEW_SYMMETRIC;

    /** The real part of the mirror image. Subtracting from 0 keeps a zero from turning negative. */
    public double real(double real) {
        return this == SKEW_SYMMETRIC ? 0 - real : real;
    }

    /** The imaginary part of the mirror image. */
    public double imaginary(double imaginary) {
        return this == SKEW_SYMMETRIC || this == HERMITIAN ? 0 - imaginary : imaginary;
    }
}
