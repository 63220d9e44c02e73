package dev.arak.kernels;

import dev.arak.matrix.SparseMatrix;

/** The matrix to factorize: the stored values, moved by the map, times the scales of their new row and column. */
@SuppressWarnings("ArrayRecordComponent")
public record ScaledEntries(SparseMatrix matrix, EntryMap map, double[] rowScale, double[] columnScale) {
    /** The real part of one of the map's entries, which lies in the given column of it. */
    public double real(int entry, int column) {
        return scaled(matrix.real(map.source()[entry]), entry, column);
    }

    public double imaginary(int entry, int column) {
        return matrix.isComplex() ? scaled(matrix.imaginary(map.source()[entry]), entry, column) : 0;
    }

    private double scaled(double value, int entry, int column) {
        int row = map.row()[entry];
        return row < 0 ? value * rowScale[column] * columnScale[~row] : value * rowScale[row] * columnScale[column];
    }
}
