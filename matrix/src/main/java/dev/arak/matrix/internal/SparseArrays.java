package dev.arak.matrix.internal;

import org.jspecify.annotations.Nullable;

/** The compressed columns of a sparse matrix, unchecked and not copied. */
@SuppressWarnings("ArrayRecordComponent")
public record SparseArrays(
        int rows, Mirror symmetry, int[] columnStarts, int[] rowIndices, double[] real, double @Nullable [] imaginary) {
    public SparseArrays {
        if (symmetry == Mirror.HERMITIAN && imaginary == null) {
            symmetry = Mirror.SYMMETRIC;
        }
    }

    int columns() {
        return columnStarts.length - 1;
    }

    public boolean isComplex() {
        return imaginary != null;
    }

    int columnStart(int column) {
        return columnStarts[column];
    }

    int rowIndex(int entry) {
        return rowIndices[entry];
    }

    double real(int entry) {
        return real[entry];
    }

    double imaginary(int entry) {
        return imaginary == null ? 0 : imaginary[entry];
    }

    /** The same pattern with other values. */
    public SparseArrays withValues(double[] newReal, double @Nullable [] newImaginary) {
        return new SparseArrays(rows, symmetry, columnStarts, rowIndices, newReal, newImaginary);
    }

    public DenseArrays toDense() {
        double[] denseReal = new double[Limits.denseLength(rows, columns())];
        double[] denseImaginary = isComplex() ? new double[denseReal.length] : null;
        SparseArrays whole = symmetry == Mirror.GENERAL ? this : Triangles.expand(this);
        for (int column = 0; column < columns(); column++) {
            for (int entry = whole.columnStart(column); entry < whole.columnStart(column + 1); entry++) {
                int at = whole.rowIndex(entry) + column * rows;
                denseReal[at] = whole.real(entry);
                if (denseImaginary != null) {
                    denseImaginary[at] = whole.imaginary(entry);
                }
            }
        }
        return new DenseArrays(rows, columns(), denseReal, denseImaginary);
    }
}
