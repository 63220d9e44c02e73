package dev.arak.matrix.internal;

import org.jspecify.annotations.Nullable;

/** The sum of two sparse matrices, by a merge of their columns. */
public final class Sum {
    private Sum() {}

    /** a + alpha·b, for matrices of one shape that are stored alike. If a's pattern holds b's, the sum shares it. */
    public static SparseArrays of(Mirror symmetry, SparseArrays a, double alpha, SparseArrays b) {
        int[] starts = new int[a.columns() + 1];
        for (int column = 0; column < a.columns(); column++) {
            starts[column + 1] = Limits.entryCount((long) starts[column] + merge(a, alpha, b, column, null), "the sum");
        }
        int entries = starts[a.columns()];
        SparseArrays sum = new SparseArrays(
                a.rows(),
                symmetry,
                starts,
                new int[entries],
                new double[entries],
                a.isComplex() || b.isComplex() ? new double[entries] : null);
        for (int column = 0; column < a.columns(); column++) {
            merge(a, alpha, b, column, sum);
        }
        return entries > a.rowIndices().length
                ? sum
                : new SparseArrays(a.rows(), symmetry, a.columnStarts(), a.rowIndices(), sum.real(), sum.imaginary());
    }

    /** Counts the entries of one column, and fills them in if there is a sum to fill. */
    private static int merge(SparseArrays a, double alpha, SparseArrays b, int column, @Nullable SparseArrays sum) {
        int count = 0;
        for (int i = a.columnStart(column), j = b.columnStart(column);
                i < a.columnStart(column + 1) || j < b.columnStart(column + 1);
                count++) {
            int rowInA = i < a.columnStart(column + 1) ? a.rowIndex(i) : Integer.MAX_VALUE;
            int rowInB = j < b.columnStart(column + 1) ? b.rowIndex(j) : Integer.MAX_VALUE;
            int row = Math.min(rowInA, rowInB);
            if (sum != null) {
                set(
                        sum,
                        sum.columnStart(column) + count,
                        row,
                        column,
                        (rowInA == row ? a.real(i) : 0) + (rowInB == row ? alpha * b.real(j) : 0),
                        (rowInA == row ? a.imaginary(i) : 0) + (rowInB == row ? alpha * b.imaginary(j) : 0));
            }
            i += rowInA == row ? 1 : 0;
            j += rowInB == row ? 1 : 0;
        }
        return count;
    }

    private static void set(SparseArrays sum, int entry, int row, int column, double real, double imaginary) {
        Entries.require(sum.symmetry(), row, column, real, imaginary);
        sum.rowIndices()[entry] = row;
        sum.real()[entry] = real;
        double[] parts = sum.imaginary();
        if (parts != null) {
            parts[entry] = imaginary;
        }
    }
}
