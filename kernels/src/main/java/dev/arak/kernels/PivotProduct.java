package dev.arak.kernels;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;

/** Collects the determinant and the inertia from the blocks of D. */
public final class PivotProduct {
    private double logAbs;
    private Complex phase = Complex.ONE;
    private int negative;

    public void include(Complex pivot) {
        multiply(pivot);
        negative += pivot.re() < 0 ? 1 : 0;
    }

    /** Includes the block [a b; c d]. */
    public void include(Complex a, Complex b, Complex c, Complex d) {
        Complex determinant = a.times(d).minus(b.times(c));
        multiply(determinant);
        // The eigenvalues differ in sign if their product is negative, and otherwise have the sign of the trace.
        negative += determinant.re() < 0 ? 1 : a.re() + d.re() < 0 ? 2 : 0;
    }

    /** Includes the sign of a permutation. */
    public void include(int[] permutation) {
        boolean[] seen = new boolean[permutation.length];
        int transpositions = 0;
        for (int start = 0; start < permutation.length; start++) {
            seen[start] = true;
            for (int i = permutation[start]; !seen[i]; i = permutation[i]) {
                seen[i] = true;
                transpositions++;
            }
        }
        phase = phase.times(transpositions % 2 == 0 ? 1 : -1);
    }

    private void multiply(Complex factor) {
        double abs = factor.abs();
        logAbs += Math.log(abs);
        phase = phase.times(new Complex(factor.re() / abs, factor.im() / abs));
    }

    public double logAbs() {
        return logAbs;
    }

    public Complex phase() {
        return phase;
    }

    /** The negative eigenvalues; this has a meaning only if the matrix is Hermitian. */
    public int negative() {
        return negative;
    }

    /** Includes another diagonal block of a block triangular matrix. */
    public void include(PivotProduct block) {
        logAbs += block.logAbs;
        phase = phase.times(block.phase);
        negative += block.negative;
    }

    public void write(Encoder out) {
        out.putDouble(logAbs);
        out.putDouble(phase.re());
        out.putDouble(phase.im());
        out.putInt(negative);
    }

    public static PivotProduct read(Decoder in) {
        PivotProduct product = new PivotProduct();
        product.logAbs = in.getDouble();
        product.phase = new Complex(in.getDouble(), in.getDouble());
        product.negative = in.getInt(0, Integer.MAX_VALUE, "the number of negative pivots");
        return product;
    }
}
