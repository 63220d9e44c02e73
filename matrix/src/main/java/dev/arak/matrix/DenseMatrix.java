package dev.arak.matrix;

import dev.arak.matrix.internal.DenseArrays;
import dev.arak.matrix.internal.Entries;
import dev.arak.matrix.internal.Handover;
import dev.arak.matrix.internal.Limits;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable dense matrix of finite real or complex numbers, such as a set of right-hand sides. */
public final class DenseMatrix {
    static {
        Handover.grantDense(new Handover<>() {
            @Override
            public DenseArrays arraysOf(Object matrix) {
                return ((DenseMatrix) matrix).arrays();
            }

            @Override
            public DenseMatrix matrixOf(DenseArrays arrays) {
                return new DenseMatrix(arrays);
            }
        });
    }

    private final int rows;
    private final int columns;
    private final double[] real;
    private final double @Nullable [] imaginary;

    /** Checks the column-major arrays and takes them over. */
    DenseMatrix(int rows, int columns, double[] real, double @Nullable [] imaginary) {
        this(new DenseArrays(rows, columns, real, imaginary));
        Entries.requireFinite(rows, real, imaginary);
    }

    /** Takes the arrays over, unchecked. */
    DenseMatrix(DenseArrays arrays) {
        rows = arrays.rows();
        columns = arrays.columns();
        real = arrays.real();
        imaginary = arrays.imaginary();
    }

    DenseArrays arrays() {
        return new DenseArrays(rows, columns, real, imaginary);
    }

    /**
     * Returns a real matrix with a copy of the given values.
     *
     * @param real the entries, column after column: (i, j) is at {@code i + j * rows}
     * @throws IllegalArgumentException if the array does not fit the shape, or a value is not finite
     */
    public static DenseMatrix of(int rows, int columns, double[] real) {
        return new DenseMatrix(rows, columns, Entries.copy(real, Limits.denseLength(rows, columns)), null);
    }

    /**
     * Returns a complex matrix with a copy of the given values.
     *
     * @param real the real parts, column after column: (i, j) is at {@code i + j * rows}
     * @param imaginary the imaginary parts, in the same order
     * @throws IllegalArgumentException if an array does not fit the shape, or a value is not finite
     */
    public static DenseMatrix of(int rows, int columns, double[] real, double[] imaginary) {
        int length = Limits.denseLength(rows, columns);
        return new DenseMatrix(rows, columns, Entries.copy(real, length), Entries.copy(imaginary, length));
    }

    /** Returns the number of rows. */
    public int rows() {
        return rows;
    }

    /** Returns the number of columns. */
    public int columns() {
        return columns;
    }

    /** Returns whether imaginary parts are stored, even if all are zero. */
    public boolean isComplex() {
        return imaginary != null;
    }

    /** Returns the real part of an entry. */
    public double real(int row, int column) {
        return real[offset(row, column)];
    }

    /** Returns the imaginary part of an entry, which is 0 in a real matrix. */
    public double imaginary(int row, int column) {
        int at = offset(row, column);
        return imaginary == null ? 0 : imaginary[at];
    }

    /** Returns the real parts of a column in a new array. */
    public double[] realColumn(int column) {
        int start = start(column);
        return Arrays.copyOfRange(real, start, start + rows);
    }

    /** Returns the imaginary parts of a column in a new array, which holds zeros for a real matrix. */
    public double[] imaginaryColumn(int column) {
        int start = start(column);
        return imaginary == null ? new double[rows] : Arrays.copyOfRange(imaginary, start, start + rows);
    }

    private int start(int column) {
        return Objects.checkIndex(column, columns) * rows;
    }

    private int offset(int row, int column) {
        return start(column) + Objects.checkIndex(row, rows);
    }

    /** Two dense matrices are equal if they have the same shape, are both real or both complex, and agree in every bit. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DenseMatrix that
                && rows == that.rows
                && columns == that.columns
                && Arrays.equals(real, that.real)
                && Arrays.equals(imaginary, that.imaginary);
    }

    @Override
    public int hashCode() {
        return Objects.hash(rows, columns, Arrays.hashCode(real), Arrays.hashCode(imaginary));
    }

    @Override
    public String toString() {
        return "DenseMatrix[" + rows + " x " + columns + (isComplex() ? ", complex]" : ", real]");
    }
}
