package dev.arak.solver.refine;

import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.vectors.Vector;
import java.util.Arrays;

/**
 * Products with a square matrix that is general, symmetric or Hermitian.
 *
 * @param transposed only a general matrix can be
 */
public record Operator(SparseMatrix a, boolean transposed) {
    /** b − A·x */
    public Vector residual(Vector b, Vector x) {
        return residual(b, x, new double[b.re.length]);
    }

    /** The same, which also leaves |A|·|x| in {@code sizes}. */
    public Vector residual(Vector b, Vector x, double[] sizes) {
        Vector r = b.zeros();
        new Residual(a, transposed, b.loops, sizes).compute(b, x, r);
        return r;
    }

    Residual residuals(Loops loops) {
        return new Residual(a, transposed, loops, new double[a.rows()]);
    }

    Vector times(Vector x) {
        return residual(x.zeros(), x).scale(-1);
    }

    /** ‖A‖∞ */
    public double norm() {
        Vector zero = Vector.zeros(a.rows(), a.isComplex(), Loops.SEQUENTIAL);
        double[] ones = new double[a.rows()];
        double[] sums = new double[a.rows()];
        Arrays.fill(ones, 1);
        residuals(zero.loops).compute(zero, zero, zero.zeros(), sums, ones, new double[sums.length]);
        return Vector.real(sums, zero.loops).normInf();
    }
}
