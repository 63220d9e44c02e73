package dev.arak;

/**
 * A determinant, as a phase of modulus 1 times an exponential, since the number itself usually overflows.
 *
 * @param logAbs the natural logarithm of the modulus
 * @param phaseReal the real part of the phase: the sign, 1 or -1, if the matrix is real or Hermitian
 * @param phaseImaginary the imaginary part of the phase
 */
public record Determinant(double logAbs, double phaseReal, double phaseImaginary) {
    @Override
    public String toString() {
        return "(" + phaseReal + " + " + phaseImaginary + "i) * exp(" + logAbs + ")";
    }
}
