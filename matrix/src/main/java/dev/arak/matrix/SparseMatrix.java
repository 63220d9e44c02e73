package dev.arak.matrix;

import dev.arak.matrix.internal.Entries;
import dev.arak.matrix.internal.Handover;
import dev.arak.matrix.internal.InvalidEntryException;
import dev.arak.matrix.internal.Mirror;
import dev.arak.matrix.internal.SparseArrays;
import dev.arak.matrix.internal.SparseBuilder;
import dev.arak.matrix.internal.Sum;
import dev.arak.matrix.internal.Triangles;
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
    static {
        Handover.grantSparse(new Handover<>() {
            @Override
            public SparseArrays arraysOf(Object matrix) {
                return ((SparseMatrix) matrix).arrays();
            }

            @Override
            public SparseMatrix matrixOf(SparseArrays arrays) {
                return new SparseMatrix(arrays);
            }
        });
    }

    private final int rows;
    private final Symmetry symmetry;
    private final int[] columnStarts;
    private final int[] rowIndices;
    final double[] real;
    final double @Nullable [] imaginary;

    /** Takes the arrays over, unchecked. */
    SparseMatrix(SparseArrays arrays) {
        rows = arrays.rows();
        symmetry = Symmetry.of(arrays.symmetry());
        columnStarts = arrays.columnStarts();
        rowIndices = arrays.rowIndices();
        real = arrays.real();
        imaginary = arrays.imaginary();
    }

    SparseArrays arrays() {
        return new SparseArrays(rows, symmetry.mirror, columnStarts, rowIndices, real, imaginary);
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

    /** Returns a copy of where each column's entries start, and last the number of stored entries. */
    public int[] columnStarts() {
        return columnStarts.clone();
    }

    /** Returns a copy of the stored entries' rows. */
    public int[] rowIndices() {
        return rowIndices.clone();
    }

    /** Returns a copy of the stored entries' real parts. */
    public double[] realValues() {
        return arrays().real().clone();
    }

    /** Returns a copy of the stored entries' imaginary parts, which in a real matrix are zeros. */
    public double[] imaginaryValues() {
        double[] parts = arrays().imaginary();
        return parts == null ? new double[storedEntries()] : parts.clone();
    }

    /**
     * Returns this + alpha·other, such as K − σ·M. Its pattern is the union of the two whatever the values, so one analysis
     * serves every alpha. It keeps a symmetry that both have, and is otherwise general.
     *
     * @throws IllegalArgumentException if the shapes differ, or a value of the sum is not finite
     */
    public SparseMatrix plus(double alpha, SparseMatrix other) {
        if (rows != other.rows || columns() != other.columns()) {
            throw new IllegalArgumentException("a " + rows + " x " + columns() + " matrix cannot be added to one of "
                    + other.rows + " x " + other.columns());
        }
        if (!Double.isFinite(alpha)) {
            throw new IllegalArgumentException("the factor must be finite, not " + alpha);
        }
        Symmetry shared = symmetry == other.symmetry || other.isAlso(symmetry)
                ? symmetry
                : isAlso(other.symmetry) ? other.symmetry : Symmetry.GENERAL;
        return new SparseMatrix(
                shared == Symmetry.GENERAL
                        ? Sum.of(
                                shared.mirror,
                                expanded().arrays(),
                                alpha,
                                other.expanded().arrays())
                        : Sum.of(shared.mirror, arrays(), alpha, other.arrays()));
    }

    /** Like {@link #plus(double, SparseMatrix)} with a complex factor, as in K + iω·C. A multiple of a Hermitian matrix counts as general. */
    public SparseMatrix plus(double alphaReal, double alphaImaginary, SparseMatrix other) {
        if (!Double.isFinite(alphaReal) || !Double.isFinite(alphaImaginary)) {
            throw new IllegalArgumentException(
                    "the factor must be finite, not " + alphaReal + " + " + alphaImaginary + "i");
        }
        SparseMatrix b = other.symmetry == Symmetry.HERMITIAN ? other.expanded() : other;
        double[] re = new double[b.storedEntries()];
        double[] im = new double[re.length];
        for (int entry = 0; entry < re.length; entry++) {
            re[entry] = alphaReal * b.real(entry) - alphaImaginary * b.imaginary(entry);
            im[entry] = alphaReal * b.imaginary(entry) + alphaImaginary * b.real(entry);
        }
        return plus(1, b.withOwnValues(re, im));
    }

    /**
     * Returns the matrix of a system in which some unknowns are given: their rows and columns are the identity's. It keeps its symmetry and its entries' places. The right-hand side is {@link #prescribedSide}.
     *
     * @throws IllegalArgumentException if the matrix is not square, or an unknown is out of range
     */
    public SparseMatrix withPrescribed(int[] unknowns) {
        return Prescribed.matrix(this, unknowns);
    }

    /**
     * Returns the right-hand sides for {@link #withPrescribed}: B less this matrix's columns times the given values, and those values in their own rows.
     *
     * @param values a row for each of the unknowns, and a column for each of B's
     * @throws IllegalArgumentException if a size does not fit, or an unknown has two different values
     */
    public DenseMatrix prescribedSide(int[] unknowns, DenseMatrix values, DenseMatrix b) {
        return Prescribed.side(this, unknowns, values, b);
    }

    private boolean isAlso(Symmetry other) {
        return other == Symmetry.HERMITIAN && symmetry == Symmetry.SYMMETRIC && !isComplex();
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
        var result = new SparseMatrix(arrays().withValues(real, imaginary));
        for (int column = 0; column < columns(); column++) {
            for (int entry = columnStarts[column]; entry < columnStarts[column + 1]; entry++) {
                Entries.require(symmetry.mirror, rowIndices[entry], column, real[entry], result.imaginary(entry));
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
        return symmetry == Symmetry.GENERAL ? this : new SparseMatrix(Triangles.expand(arrays()));
    }

    /**
     * Returns the same matrix as a lower triangle, if it is {@code GENERAL} and its values are exactly symmetric or,
     * failing that, exactly Hermitian; otherwise returns this one. A stored zero matches an absent mirror entry, and
     * the result stores a position if either triangle did.
     */
    public SparseMatrix compacted() {
        SparseArrays lower = symmetry == Symmetry.GENERAL && rows == columns() ? Triangles.compact(arrays()) : null;
        return lower == null ? this : new SparseMatrix(lower);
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
     * Sets y = alpha·A·x + beta·y, and allocates nothing. With a beta of 0, y is not read.
     *
     * @throws IllegalArgumentException if a length does not fit, x is y, or the matrix is complex
     */
    public void multiply(double alpha, double[] x, double beta, double[] y) {
        Product.update(this, false, alpha, x, null, beta, y, null);
    }

    /** Like {@link #multiply(double, double[], double, double[])}, for complex vectors. */
    public void multiply(
            double alpha, double[] xReal, double[] xImaginary, double beta, double[] yReal, double[] yImaginary) {
        Product.update(
                this,
                false,
                alpha,
                xReal,
                Objects.requireNonNull(xImaginary),
                beta,
                yReal,
                Objects.requireNonNull(yImaginary));
    }

    /** Like {@link #multiply(double, double[], double, double[])}, with Aᵀ. */
    public void multiplyTransposed(double alpha, double[] x, double beta, double[] y) {
        Product.update(this, true, alpha, x, null, beta, y, null);
    }

    /** The same for complex vectors; the matrix is not conjugated. */
    public void multiplyTransposed(
            double alpha, double[] xReal, double[] xImaginary, double beta, double[] yReal, double[] yImaginary) {
        Product.update(
                this,
                true,
                alpha,
                xReal,
                Objects.requireNonNull(xImaginary),
                beta,
                yReal,
                Objects.requireNonNull(yImaginary));
    }

    /**
     * Returns the same matrix with every position stored.
     *
     * @throws IllegalArgumentException if it has more than 2³¹ − 10 positions, which no array holds
     */
    public DenseMatrix toDense() {
        return new DenseMatrix(arrays().toDense());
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
        private final SparseBuilder entries;
        private final int order;
        private final Symmetry symmetry;

        private Builder(int rows, int columns, Symmetry symmetry) {
            entries = new SparseBuilder(rows, columns, symmetry.mirror);
            order = Math.min(rows, columns);
            this.symmetry = symmetry;
        }

        /**
         * Adds a real value to a position.
         *
         * @throws IllegalArgumentException if the position is outside the matrix, or the value is not finite or breaks
         *     the symmetry
         */
        public Builder add(int row, int column, double real) {
            try {
                entries.add(row, column, real);
            } catch (InvalidEntryException invalid) {
                throw invalid.plain();
            }
            return this;
        }

        /**
         * Adds a complex value to a position, and makes the matrix complex.
         *
         * @throws IllegalArgumentException if the position is outside the matrix, or the value is not finite or breaks
         *     the symmetry
         */
        public Builder add(int row, int column, double real, double imaginary) {
            try {
                entries.add(row, column, real, imaginary);
            } catch (InvalidEntryException invalid) {
                throw invalid.plain();
            }
            return this;
        }

        /**
         * Adds {@code element[i][j]} at row {@code unknowns[i]} and column {@code unknowns[j]}. Negative unknowns are skipped. Under a symmetry it reads only the entries with j ≤ i, and they go to the lower triangle.
         *
         * @throws IllegalArgumentException if an unknown is too large, the element too small, or a value not finite; nothing has been added then
         */
        public Builder addElement(int[] unknowns, double[][] element) {
            return scatter(unknowns, element, null);
        }

        /** Like {@link #addElement(int[], double[][])}, for complex values. */
        public Builder addElement(int[] unknowns, double[][] real, double[][] imaginary) {
            return scatter(unknowns, real, Objects.requireNonNull(imaginary, "imaginary"));
        }

        private Builder scatter(int[] unknowns, double[][] real, double @Nullable [][] imaginary) {
            Mirror mirror = symmetry.mirror;
            Element.require(unknowns, real, imaginary, mirror, order, 0);
            for (int i = 0; i < unknowns.length; i++) {
                for (int j = 0; j < Element.columns(unknowns, i, mirror); j++) {
                    if (unknowns[i] < 0 || unknowns[j] < 0) {
                        continue;
                    }
                    int row = Element.row(unknowns, i, j, mirror);
                    int column = Element.column(unknowns, i, j, mirror);
                    double re = Element.folded(unknowns, i, j, real[i][j], Element.mirrorOfReal(mirror));
                    if (imaginary == null) {
                        add(row, column, re);
                    } else {
                        add(
                                row,
                                column,
                                re,
                                Element.folded(unknowns, i, j, imaginary[i][j], Element.mirrorOfImaginary(mirror)));
                    }
                }
            }
            return this;
        }

        /**
         * Returns the matrix of the entries added so far; the builder can go on. The time is linear in the entries and
         * columns, apart from sorting the columns whose rows came out of order.
         *
         * @throws IllegalArgumentException if a position was given from both triangles, or a sum overflows
         */
        public SparseMatrix build() {
            try {
                return new SparseMatrix(entries.build());
            } catch (InvalidEntryException invalid) {
                throw invalid.plain();
            }
        }
    }
}
