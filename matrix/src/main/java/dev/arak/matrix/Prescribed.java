package dev.arak.matrix;

/** Unknowns with given values, taken out of a system without a change to its symmetry or its numbering. */
final class Prescribed {
    private Prescribed() {}

    private static boolean[] marks(SparseMatrix a, int[] unknowns) {
        if (a.rows() != a.columns() || a.symmetry() == Symmetry.SKEW_SYMMETRIC) {
            throw new IllegalArgumentException(
                    "prescribed values need a square matrix that is not stored as skew-symmetric");
        }
        boolean[] marks = new boolean[a.rows()];
        for (int unknown : unknowns) {
            if (unknown < 0 || unknown >= marks.length) {
                throw new IllegalArgumentException(
                        "the unknowns run from 0 to " + (marks.length - 1) + ", and cannot include " + unknown);
            }
            marks[unknown] = true;
        }
        return marks;
    }

    static SparseMatrix matrix(SparseMatrix a, int[] unknowns) {
        boolean[] isGiven = marks(a, unknowns);
        double[] real = a.realValues();
        double[] imaginary = a.isComplex() ? a.imaginaryValues() : null;
        SparseMatrix.Builder ones = SparseMatrix.builder(a.rows(), a.symmetry());
        for (int column = 0; column < a.columns(); column++) {
            for (int entry = a.columnStart(column); entry < a.columnStart(column + 1); entry++) {
                if (isGiven[column] || isGiven[a.rowIndex(entry)]) {
                    real[entry] = 0;
                    if (imaginary != null) {
                        imaginary[entry] = 0;
                    }
                }
            }
            if (isGiven[column]) {
                ones.add(column, column, 1);
            }
        }
        return new SparseMatrix(a.arrays().withValues(real, imaginary)).plus(1, ones.build());
    }

    static DenseMatrix side(SparseMatrix a, int[] unknowns, DenseMatrix values, DenseMatrix b) {
        boolean[] isGiven = marks(a, unknowns);
        if (b.rows() != a.rows() || values.rows() != unknowns.length || values.columns() != b.columns()) {
            throw new IllegalArgumentException(
                    "the right-hand sides need a row for each unknown, and the values a row for each prescribed one and as many columns");
        }
        double[] real = spread(unknowns, values.arrays().real(), b);
        double[] given = values.arrays().imaginary();
        DenseMatrix x = new DenseMatrix(b.rows(), b.columns(), real, given == null ? null : spread(unknowns, given, b));
        DenseMatrix moved = a.multiply(x);
        double[] re = new double[real.length];
        double[] im = moved.isComplex() || b.isComplex() ? new double[real.length] : null;
        for (int at = 0; at < re.length; at++) {
            int i = at % b.rows();
            int j = at / b.rows();
            re[at] = isGiven[i] ? x.real(i, j) : b.real(i, j) - moved.real(i, j);
            if (im != null) {
                im[at] = isGiven[i] ? x.imaginary(i, j) : b.imaginary(i, j) - moved.imaginary(i, j);
            }
        }
        return new DenseMatrix(b.rows(), b.columns(), re, im);
    }

    /** An unknown may be listed twice, as a corner is, with the same value. */
    private static double[] spread(int[] unknowns, double[] values, DenseMatrix b) {
        double[] x = new double[b.rows() * b.columns()];
        for (int k = 0; k < values.length; k++) {
            x[unknowns[k % unknowns.length] + k / unknowns.length * b.rows()] = values[k];
        }
        for (int k = 0; k < values.length; k++) {
            if (x[unknowns[k % unknowns.length] + k / unknowns.length * b.rows()] != values[k]) {
                throw new IllegalArgumentException(
                        "unknown " + unknowns[k % unknowns.length] + " is prescribed twice, with different values");
            }
        }
        return x;
    }
}
