package dev.arak.matrix;

import dev.arak.matrix.internal.Entries;
import dev.arak.matrix.internal.InvalidEntryException;
import dev.arak.matrix.internal.Limits;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An immutable sparse matrix of finite real or complex numbers, in compressed columns.
 *
 * <p>The stored entries are numbered from 0, column after column, and by increasing row inside a column. No position
 * is stored twice, and a stored entry may be zero. Unless the {@linkplain #symmetry() symmetry} is {@code GENERAL},
 * only the lower triangle is stored.
 *
 * <pre>{@code
 * SparseMatrix a = SparseMatrix.builder(2, Symmetry.SYMMETRIC).add(0, 0, 4).add(1, 0, -1).add(1, 1, 3).build();
 * for (int column = 0; column < a.columns(); column++) {
 *     for (int entry = a.columnStart(column); entry < a.columnStart(column + 1); entry++) {
 *         use(a.rowIndex(entry), column, a.real(entry));
 *     }
 * }
 * }</pre>
 */
public final class SparseMatrix {
    private final int rows;
    private final Symmetry symmetry;
    private final int[] columnStarts;
    private final int[] rowIndices;
    private final double[] real;
    private final double @Nullable [] imaginary;

    /** Takes the arrays over, unchecked. */
    SparseMatrix(
            int rows,
            Symmetry symmetry,
            int[] columnStarts,
            int[] rowIndices,
            double[] real,
            double @Nullable [] imaginary) {
        this.rows = rows;
        this.symmetry = symmetry == Symmetry.HERMITIAN && imaginary == null ? Symmetry.SYMMETRIC : symmetry;
        this.columnStarts = columnStarts;
        this.rowIndices = rowIndices;
        this.real = real;
        this.imaginary = imaginary;
    }

    /**
     * Starts a matrix with no declared symmetry.
     *
     * @throws IllegalArgumentException if a size is negative or above 2³¹ − 10
     */
    public static Builder builder(int rows, int columns) {
        return new Builder(rows, columns, Symmetry.GENERAL);
    }

    /**
     * Starts a square matrix with the given symmetry.
     *
     * @throws IllegalArgumentException if the order is negative or above 2³¹ − 10
     */
    public static Builder builder(int order, Symmetry symmetry) {
        return new Builder(order, order, Objects.requireNonNull(symmetry, "symmetry"));
    }

    /** Returns the number of rows. */
    public int rows() {
        return rows;
    }

    /** Returns the number of columns. */
    public int columns() {
        return columnStarts.length - 1;
    }

    /** Returns the symmetry that the storage relies on. A real matrix is never {@code HERMITIAN}, but {@code SYMMETRIC}. */
    public Symmetry symmetry() {
        return symmetry;
    }

    /** Returns whether imaginary parts are stored, even if all are zero. */
    public boolean isComplex() {
        return imaginary != null;
    }

    /** Returns the number of stored entries: explicit zeros count, and those implied by symmetry do not. */
    public int storedEntries() {
        return rowIndices.length;
    }

    /** Returns the number of a column's first entry. {@code columnStart(columns())} is {@link #storedEntries()}. */
    public int columnStart(int column) {
        return columnStarts[column];
    }

    /** Returns the row of a stored entry. */
    public int rowIndex(int entry) {
        return rowIndices[entry];
    }

    /** Returns the real part of a stored entry. */
    public double real(int entry) {
        return real[entry];
    }

    /** Returns the imaginary part of a stored entry, which is 0 in a real matrix. */
    public double imaginary(int entry) {
        return imaginary == null ? 0 : imaginary[entry];
    }

    /**
     * Returns whether both matrices have the same shape and store the same positions, either both as a whole or both
     * as a lower triangle. It takes constant time for matrices related by {@link #withValues(double[]) withValues}.
     */
    public boolean hasSamePattern(SparseMatrix other) {
        return rows == other.rows
                && (symmetry == Symmetry.GENERAL) == (other.symmetry == Symmetry.GENERAL)
                && Arrays.equals(columnStarts, other.columnStarts)
                && Arrays.equals(rowIndices, other.rowIndices);
    }

    /**
     * Returns a real matrix that shares this one's pattern and symmetry, with a copy of the given values.
     *
     * @param real one value for each stored entry, in their order
     * @throws IllegalArgumentException if the length is wrong, or a value is not finite or breaks the symmetry
     */
    public SparseMatrix withValues(double[] real) {
        return withOwnValues(Entries.copy(real, storedEntries()), null);
    }

    /**
     * Returns a complex matrix that shares this one's pattern and symmetry, with a copy of the given values.
     *
     * @param real one real part for each stored entry, in their order
     * @param imaginary the imaginary parts, in the same order
     * @throws IllegalArgumentException if a length is wrong, or a value is not finite or breaks the symmetry
     */
    public SparseMatrix withValues(double[] real, double[] imaginary) {
        return withOwnValues(Entries.copy(real, storedEntries()), Entries.copy(imaginary, storedEntries()));
    }

    private SparseMatrix withOwnValues(double[] real, double @Nullable [] imaginary) {
        var result = new SparseMatrix(rows, symmetry, columnStarts, rowIndices, real, imaginary);
        for (int column = 0; column < columns(); column++) {
            for (int entry = columnStarts[column]; entry < columnStarts[column + 1]; entry++) {
                Entries.check(symmetry, rowIndices[entry], column, real[entry], result.imaginary(entry));
            }
        }
        return result;
    }

    /**
     * Returns the same matrix as a {@code GENERAL} one, with both triangles stored: this one, if it already is.
     *
     * @throws IllegalArgumentException if that takes more than 2³¹ − 10 entries
     */
    public SparseMatrix expanded() {
        return symmetry == Symmetry.GENERAL ? this : Triangles.expand(this);
    }

    /**
     * Returns the same matrix as a lower triangle, if it is {@code GENERAL} and its values are exactly symmetric or,
     * failing that, exactly Hermitian; otherwise returns this one. A stored zero matches an absent mirror entry, and
     * the result stores a position if either triangle did.
     */
    public SparseMatrix compacted() {
        return symmetry == Symmetry.GENERAL && rows == columns() ? Triangles.compact(this) : this;
    }

    /**
     * Returns the product of this matrix and {@code x}, which is complex if either of them is.
     *
     * @throws IllegalArgumentException if the shapes do not fit, or the product overflows
     */
    public DenseMatrix multiply(DenseMatrix x) {
        return Product.of(this, x);
    }

    /**
     * Returns the same matrix with every position stored.
     *
     * @throws IllegalArgumentException if it has more than 2³¹ − 10 positions, which no array holds
     */
    public DenseMatrix toDense() {
        double[] denseReal = new double[Limits.denseLength(rows, columns())];
        double[] denseImaginary = isComplex() ? new double[denseReal.length] : null;
        SparseMatrix whole = expanded();
        for (int column = 0; column < columns(); column++) {
            for (int entry = whole.columnStart(column); entry < whole.columnStart(column + 1); entry++) {
                int at = whole.rowIndex(entry) + column * rows;
                denseReal[at] = whole.real(entry);
                if (denseImaginary != null) {
                    denseImaginary[at] = whole.imaginary(entry);
                }
            }
        }
        return new DenseMatrix(rows, columns(), denseReal, denseImaginary);
    }

    /** Two sparse matrices are equal if they are stored alike: symmetry, pattern and every bit of the values. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SparseMatrix that
                && symmetry == that.symmetry
                && hasSamePattern(that)
                && Arrays.equals(real, that.real)
                && Arrays.equals(imaginary, that.imaginary);
    }

    @Override
    public int hashCode() {
        return Objects.hash(rows, columns(), Arrays.hashCode(rowIndices), Arrays.hashCode(real));
    }

    @Override
    public String toString() {
        return "SparseMatrix[" + rows + " x " + columns() + (isComplex() ? ", complex, " : ", real, ") + symmetry + ", "
                + storedEntries() + " stored entries]";
    }

    /**
     * Collects entries in any order. Those at one position are summed in the order given, and zeros are kept.
     *
     * <p>Under a symmetry, an entry stands for its mirror image too and may come from either triangle, but no position
     * may be given from both. A builder is not safe for concurrent use.
     */
    public static final class Builder {
        private final int rows;
        private final int columns;
        private final Symmetry symmetry;
        private final Triplets triplets = new Triplets();

        private Builder(int rows, int columns, Symmetry symmetry) {
            Limits.checkShape(rows, columns);
            this.rows = rows;
            this.columns = columns;
            this.symmetry = symmetry;
        }

        /**
         * Adds a real value to a position.
         *
         * @throws IllegalArgumentException if the position is outside the matrix, or the value is not finite or breaks
         *     the symmetry
         */
        public Builder add(int row, int column, double real) {
            check(row, column, real, 0);
            return append(row, column, real, 0);
        }

        /**
         * Adds a complex value to a position, and makes the matrix complex.
         *
         * @throws IllegalArgumentException if the position is outside the matrix, or the value is not finite or breaks
         *     the symmetry
         */
        public Builder add(int row, int column, double real, double imaginary) {
            check(row, column, real, imaginary);
            triplets.makeComplex();
            return append(row, column, real, imaginary);
        }

        /**
         * Returns the matrix of the entries added so far; the builder can go on. The time is linear in the entries and
         * columns, apart from sorting the columns whose rows came out of order.
         *
         * @throws IllegalArgumentException if a position was given from both triangles, or a sum overflows
         */
        public SparseMatrix build() {
            return Assembly.assemble(rows, columns, symmetry, triplets);
        }

        private void check(int row, int column, double real, double imaginary) {
            if (row < 0 || row >= rows || column < 0 || column >= columns) {
                throw new InvalidEntryException(row, column, "is outside the " + rows + " x " + columns + " matrix");
            }
            Entries.check(symmetry, row, column, real, imaginary);
        }

        private Builder append(int row, int column, double real, double imaginary) {
            if (row < column && symmetry != Symmetry.GENERAL) {
                triplets.add(
                        ~column, row, Entries.mirrorReal(symmetry, real), Entries.mirrorImaginary(symmetry, imaginary));
            } else {
                triplets.add(row, column, real, imaginary);
            }
            return this;
        }
    }
}
