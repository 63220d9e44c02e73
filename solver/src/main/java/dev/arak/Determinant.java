package dev.arak;

/** A determinant, as a phase of modulus 1 times e^{@link #logAbs()}, since the number itself usually overflows. */
public final class Determinant {
    private final double logAbs;
    private final double phaseReal;
    private final double phaseImaginary;

    Determinant(double logAbs, double phaseReal, double phaseImaginary) {
        this.logAbs = logAbs;
        this.phaseReal = phaseReal;
        this.phaseImaginary = phaseImaginary;
    }

    /** Returns the natural logarithm of the modulus. */
    public double logAbs() {
        return logAbs;
    }

    /** Returns the real part of the phase: the sign, 1 or -1, if the matrix is real or Hermitian. */
    public double phaseReal() {
        return phaseReal;
    }

    /** Returns the imaginary part of the phase. */
    public double phaseImaginary() {
        return phaseImaginary;
    }

    @Override
    public String toString() {
        return "(" + phaseReal + " + " + phaseImaginary + "i) * exp(" + logAbs + ")";
    }
}
