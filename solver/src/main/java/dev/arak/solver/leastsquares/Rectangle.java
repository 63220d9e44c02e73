package dev.arak.solver.leastsquares;

import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.machine.Operation;
import dev.arak.solver.symbolic.Patterns;
import dev.arak.solver.vectors.Vector;
import java.util.Arrays;

/** A general matrix of any shape, with its adjoint. */
record Rectangle(SparseMatrix matrix, SparseMatrix adjoint) {
    static Rectangle of(SparseMatrix general) {
        return new Rectangle(general, map(Patterns.transposed(general), 1, -1));
    }

    /** With its real and its imaginary parts multiplied. */
    static SparseMatrix map(SparseMatrix a, double factor, int sign) {
        double[] re = Arrays.stream(a.realValues()).map(value -> factor * value).toArray();
        return a.isComplex()
                ? a.withValues(
                        re,
                        Arrays.stream(a.imaginaryValues())
                                .map(value -> sign * factor * value)
                                .toArray())
                : a.withValues(re);
    }

    int rows() {
        return matrix.rows();
    }

    int columns() {
        return matrix.columns();
    }

    Rectangle flipped() {
        return new Rectangle(/* matrix= */ adjoint, /* adjoint= */ matrix);
    }

    Vector times(Vector x) {
        return adjointTimes(adjoint, x);
    }

    Vector adjointTimes(Vector x) {
        return adjointTimes(matrix, x);
    }

    private static Vector adjointTimes(SparseMatrix a, Vector x) {
        Vector y = Vector.zeros(a.columns(), x.isComplex(), x.loops);
        x.loops.each(Operation.PRODUCT, a.storedEntries(), a.columns(), (from, to) -> {
            for (int column = from; column < to; column++) {
                double re = 0;
                double im = 0;
                for (int entry = a.columnStart(column), end = a.columnStart(column + 1); entry < end; entry++) {
                    int row = a.rowIndex(entry);
                    re += a.real(entry) * x.re[row];
                    if (x.isComplex()) {
                        re += a.imaginary(entry) * x.im[row];
                        im += a.real(entry) * x.im[row] - a.imaginary(entry) * x.re[row];
                    }
                }
                y.re[column] = re;
                if (x.isComplex()) {
                    y.im[column] = im;
                }
            }
        });
        return y;
    }

    /** √(‖A‖₁·‖A‖∞), which is at least the largest singular value. */
    double norm() {
        return Math.sqrt(largestColumn(matrix) * largestColumn(adjoint));
    }

    private static double largestColumn(SparseMatrix a) {
        double largest = 0;
        for (int column = 0; column < a.columns(); column++) {
            double sum = 0;
            for (int entry = a.columnStart(column); entry < a.columnStart(column + 1); entry++) {
                sum += Math.abs(a.real(entry)) + Math.abs(a.imaginary(entry));
            }
            largest = Math.max(largest, sum);
        }
        return largest;
    }
}
