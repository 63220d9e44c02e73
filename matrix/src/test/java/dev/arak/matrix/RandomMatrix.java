package dev.arak.matrix;

import java.util.Random;

/** A small random sparse matrix, and the dense one that its entries add up to. Whole values keep all sums exact. */
record RandomMatrix(SparseMatrix sparse, DenseMatrix dense) {
    static RandomMatrix of(Symmetry symmetry, boolean complex, long seed) {
        var random = new Random(seed);
        int rows = 1 + random.nextInt(9);
        int columns = symmetry == Symmetry.GENERAL ? 1 + random.nextInt(9) : rows;
        SparseMatrix.Builder builder = symmetry == Symmetry.GENERAL
                ? SparseMatrix.builder(rows, columns)
                : SparseMatrix.builder(rows, symmetry);
        double[] real = new double[rows * columns];
        double[] imaginary = new double[rows * columns];
        boolean skew = symmetry == Symmetry.SKEW_SYMMETRIC;
        boolean negatesImaginary = skew || symmetry == Symmetry.HERMITIAN;
        for (int count = 1 + random.nextInt(60); count > 0; count--) {
            int first = random.nextInt(rows);
            int second = random.nextInt(columns);
            // Under a symmetry, each position keeps to one triangle.
            boolean swap = symmetry != Symmetry.GENERAL && (first < second) == ((first + second) % 2 == 0);
            int i = swap ? second : first;
            int j = swap ? first : second;
            int re = skew && i == j ? 0 : random.nextInt(9) - 4;
            int im = !complex || (negatesImaginary && i == j) ? 0 : random.nextInt(9) - 4;
            if (complex && (im != 0 || count == 1)) {
                builder.add(i, j, re, im);
            } else {
                builder.add(i, j, re);
            }
            real[i + j * rows] += re;
            imaginary[i + j * rows] += im;
            if (symmetry != Symmetry.GENERAL && i != j) {
                real[j + i * rows] += skew ? -re : re;
                imaginary[j + i * rows] += negatesImaginary ? -im : im;
            }
        }
        return new RandomMatrix(
                builder.build(),
                complex ? DenseMatrix.of(rows, columns, real, imaginary) : DenseMatrix.of(rows, columns, real));
    }

    /** Whether the storage keeps every promise in the contract of {@link SparseMatrix}. */
    static boolean isWellFormed(SparseMatrix a) {
        for (int column = 0; column < a.columns(); column++) {
            int previous = a.symmetry() == Symmetry.GENERAL ? -1 : column - 1;
            for (int entry = a.columnStart(column); entry < a.columnStart(column + 1); entry++) {
                if (a.rowIndex(entry) <= previous
                        || a.rowIndex(entry) >= a.rows()
                        || !Double.isFinite(a.real(entry))
                        || !Double.isFinite(a.imaginary(entry))) {
                    return false;
                }
                previous = a.rowIndex(entry);
            }
        }
        return a.columnStart(0) == 0 && a.columnStart(a.columns()) == a.storedEntries();
    }
}
