package dev.arak.matrix;

import dev.arak.matrix.internal.Limits;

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
            int offset = column * a.rows();
            double[] xReal = x.realColumn(column);
            accumulate(a, Part.REAL, 1, xReal, real, offset);
            if (imaginary != null) {
                double[] xImaginary = x.imaginaryColumn(column);
                accumulate(a, Part.REAL, 1, xImaginary, imaginary, offset);
                if (a.isComplex()) {
                    accumulate(a, Part.IMAGINARY, -1, xImaginary, real, offset);
                    accumulate(a, Part.IMAGINARY, 1, xReal, imaginary, offset);
                }
            }
        }
        try {
            return new DenseMatrix(a.rows(), x.columns(), real, imaginary);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("the product overflows: its " + e.getMessage(), e);
        }
    }

    private enum Part {
        REAL,
        IMAGINARY
    }

    /** y[offset…] += sign · part(A) · x, with the triangle that the symmetry implies. */
    private static void accumulate(SparseMatrix a, Part part, double sign, double[] x, double[] y, int offset) {
        Symmetry symmetry = a.symmetry();
        double mirrorSign = part == Part.REAL ? symmetry.mirror.real(1) : symmetry.mirror.imaginary(1);
        for (int column = 0; column < a.columns(); column++) {
            for (int entry = a.columnStart(column); entry < a.columnStart(column + 1); entry++) {
                int row = a.rowIndex(entry);
                double value = sign * (part == Part.REAL ? a.real(entry) : a.imaginary(entry));
                y[offset + row] += value * x[column];
                if (symmetry != Symmetry.GENERAL && row != column) {
                    y[offset + column] += mirrorSign * value * x[row];
                }
            }
        }
    }
}
