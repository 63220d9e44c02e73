package dev.arak.models.internal;

import dev.arak.models.Kernel;
import java.util.function.IntUnaryOperator;

/** Kernels whose costs are polynomials with the same monomials. */
public enum Family {
    /** The factorization of an N × N block: 1, N, N², N³. */
    FACTOR(4),
    /** The solve of M rows with an N × N triangle: 1, N, M, N², M·N, M·N². */
    TRSM(6),
    /** An M × N product over K columns: 1, K, N, M, M·N, K·N, M·K, M·N·K. */
    GEMM(8);

    private final int coefficientCount;

    Family(int coefficientCount) {
        this.coefficientCount = coefficientCount;
    }

    public static Family of(Kernel kernel) {
        return values()[Notation.sizeCount(kernel) - 1];
    }

    public int coefficientCount() {
        return coefficientCount;
    }

    /** The value of each monomial, in the order of the coefficients: one row of a least-squares fit. */
    public double[] monomials(int m, int n, int k) {
        double[] monomials = new double[coefficientCount];
        for (int term = 0; term < coefficientCount; term++) {
            double[] unit = new double[coefficientCount];
            unit[term] = 1;
            monomials[term] = evaluate(unit, m, n, k);
        }
        return monomials;
    }

    /** The mean sizes of the calls whose monomials were summed. */
    public Shape meanShape(double[] sums) {
        IntUnaryOperator mean = term -> (int) Math.round(sums[term] / sums[0]);
        return new Shape(
                this == FACTOR ? 0 : mean.applyAsInt(this == GEMM ? 3 : 2),
                mean.applyAsInt(this == GEMM ? 2 : 1),
                this == GEMM ? mean.applyAsInt(1) : 0);
    }

    double evaluate(double[] c, double m, double n, double k) {
        if (this == GEMM) {
            return c[0] + k * c[1] + n * (c[2] + k * c[5]) + m * (c[3] + k * c[6] + n * (c[4] + k * c[7]));
        }
        if (this == TRSM) {
            return c[0] + n * (c[1] + n * c[3]) + m * (c[2] + n * (c[4] + n * c[5]));
        }
        return c[0] + n * (c[1] + n * (c[2] + n * c[3]));
    }
}
