package dev.arak.matrix.internal;

/** Checks entries as they come, in any order, and mirrors those that a symmetry stores in the other triangle. */
public final class SparseBuilder {
    private final int rows;
    private final int columns;
    private final Mirror symmetry;
    private final Triplets triplets = new Triplets();

    public SparseBuilder(int rows, int columns, Mirror symmetry) {
        Limits.checkShape(rows, columns);
        this.rows = rows;
        this.columns = columns;
        this.symmetry = symmetry;
    }

    /** Says how many entries will come. After {@link #build}, none may be added then. */
    public void expect(int entries) {
        triplets.expect(entries);
    }

    public void add(int row, int column, double real) {
        check(row, column, real, 0);
        append(row, column, real, 0);
    }

    /** Also makes the matrix complex. */
    public void add(int row, int column, double real, double imaginary) {
        check(row, column, real, imaginary);
        triplets.makeComplex();
        append(row, column, real, imaginary);
    }

    public SparseArrays build() {
        return Assembly.assemble(rows, columns, symmetry, triplets);
    }

    private void check(int row, int column, double real, double imaginary) {
        if (row < 0 || row >= rows || column < 0 || column >= columns) {
            throw new InvalidEntryException(row, column, "is outside the " + rows + " x " + columns + " matrix");
        }
        Entries.check(symmetry, row, column, real, imaginary);
    }

    private void append(int row, int column, double real, double imaginary) {
        if (row < column && symmetry != Mirror.GENERAL) {
            triplets.add(~column, row, symmetry.real(real), symmetry.imaginary(imaginary));
        } else {
            triplets.add(row, column, real, imaginary);
        }
    }
}
