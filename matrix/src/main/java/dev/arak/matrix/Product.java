package dev.arak.matrix;

import dev.arak.matrix.internal.Limits;
import dev.arak.matrix.internal.Mirror;
import org.jspecify.annotations.Nullable;

/** Y = A X for sparse A and dense X, as up to four real products. */
final class Product {
    private Product() {}

    static DenseMatrix of(SparseMatrix a, DenseMatrix x) {
        if (x.rows() != a.columns()) {
            throw new IllegalArgumentException("a " + a.rows() + " x " + a.columns() + " matrix cannot multiply a "
                    + x.rows() + " x " + x.columns() + " one");
        }
        double[] real = new double[Limits.denseLength(a.rows(), x.columns())];
        double[] imaginary = a.isComplex() || x.isComplex() ? new double[real.length] : null;
        for (int column = 0; column < x.columns(); column++) {
            accumulate(
                    a,
                    false,
                    1,
                    x.realColumn(column),
                    imaginary == null ? null : x.imaginaryColumn(column),
                    real,
                    imaginary,
                    column * a.rows());
        }
        try {
            return new DenseMatrix(a.rows(), x.columns(), real, imaginary);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("the product overflows: its " + e.getMessage(), e);
        }
    }

    /** y = alpha·A·x + beta·y, or that for Aᵀ. The imaginary parts are null for real vectors. */
    static void update(
            SparseMatrix a,
            boolean transposed,
            double alpha,
            double[] x,
            double @Nullable [] xIm,
            double beta,
            double[] y,
            double @Nullable [] yIm) {
        int in = transposed ? a.rows() : a.columns();
        int out = transposed ? a.columns() : a.rows();
        if (x.length != in
                || y.length != out
                || (xIm != null && xIm.length != in)
                || (yIm != null && yIm.length != out)) {
            throw new IllegalArgumentException("x needs " + in + " entries, and y " + out);
        }
        if (x == y || xIm == y || x == yIm || y == yIm || (xIm != null && xIm == yIm)) {
            throw new IllegalArgumentException("y needs arrays of its own");
        }
        if (a.isComplex() && yIm == null) {
            throw new IllegalArgumentException("a complex matrix needs complex vectors");
        }
        scale(beta, y);
        if (yIm != null) {
            scale(beta, yIm);
        }
        accumulate(a, transposed, alpha, x, xIm, y, yIm, 0);
    }

    private static void scale(double beta, double[] y) {
        for (int i = 0; i < y.length; i++) {
            y[i] = beta == 0 ? 0 : beta * y[i];
        }
    }

    private static void accumulate(
            SparseMatrix a,
            boolean transposed,
            double alpha,
            double[] x,
            double @Nullable [] xIm,
            double[] y,
            double @Nullable [] yIm,
            int offset) {
        Mirror mirror = a.symmetry().mirror;
        accumulate(a, a.real, Element.mirrorOfReal(mirror), transposed, alpha, x, y, offset);
        if (xIm != null && yIm != null) {
            accumulate(a, a.real, Element.mirrorOfReal(mirror), transposed, alpha, xIm, yIm, offset);
            if (a.imaginary != null) {
                accumulate(a, a.imaginary, Element.mirrorOfImaginary(mirror), transposed, -alpha, xIm, y, offset);
                accumulate(a, a.imaginary, Element.mirrorOfImaginary(mirror), transposed, alpha, x, yIm, offset);
            }
        }
    }

    /** For one part of the values. An entry (i, j) acts down its column in row i, and across it in row j. */
    private static void accumulate(
            SparseMatrix a,
            double[] values,
            double mirror,
            boolean transposed,
            double alpha,
            double[] x,
            double[] y,
            int offset) {
        double down = alpha * (transposed ? mirror : 1);
        double across = alpha * (transposed ? 1 : mirror);
        for (int column = 0; column < a.columns(); column++) {
            int first = a.columnStart(column);
            int end = a.columnStart(column + 1);
            if (mirror != 0 && first < end && a.rowIndex(first) == column) {
                y[offset + column] += alpha * values[first++] * x[column];
            }
            for (int entry = first; down != 0 && entry < end; entry++) {
                y[offset + a.rowIndex(entry)] += values[entry] * (down * x[column]);
            }
            if (across != 0) {
                double sum = 0;
                for (int entry = first; entry < end; entry++) {
                    sum += values[entry] * x[a.rowIndex(entry)];
                }
                y[offset + column] += across * sum;
            }
        }
    }
}
