package dev.arak.sequences;

import dev.arak.Transpose;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** An immutable dense matrix in extended precision. */
final class Dense {
    interface Entries {
        Wide at(int row, int column);
    }

    final int rows;
    final int columns;
    private final Wide[][] entries;

    Dense(int rows, int columns, Entries source) {
        this.rows = rows;
        this.columns = columns;
        entries = new Wide[rows][columns];
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < columns; j++) {
                entries[i][j] = source.at(i, j);
            }
        }
    }

    static Dense of(DenseMatrix a) {
        return new Dense(a.rows(), a.columns(), (i, j) -> Wide.of(a.real(i, j), a.imaginary(i, j)));
    }

    static Dense of(SparseMatrix a) {
        return of(a.toDense());
    }

    static Dense column(double[] real, double[] imaginary) {
        return new Dense(real.length, 1, (i, j) -> Wide.of(real[i], imaginary[i]));
    }

    Wide at(int row, int column) {
        return entries[row][column];
    }

    /** A copy to eliminate in. */
    Wide[][] toArray() {
        return Arrays.stream(entries).map(Wide[]::clone).toArray(Wide[][]::new);
    }

    /** Rounded to doubles, and complex only if it has to be. */
    DenseMatrix rounded() {
        double[] real = byColumns(Wide::real);
        double[] imaginary = byColumns(Wide::imaginary);
        return Arrays.stream(imaginary).allMatch(part -> part == 0)
                ? DenseMatrix.of(rows, columns, real)
                : DenseMatrix.of(rows, columns, real, imaginary);
    }

    /** The nonzeros of {@link #rounded()}. */
    SparseMatrix sparse() {
        SparseMatrix.Builder builder = SparseMatrix.builder(rows, columns);
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < columns; j++) {
                if (!at(i, j).isReal()) {
                    builder.add(i, j, at(i, j).real(), at(i, j).imaginary());
                } else if (!at(i, j).isZero()) {
                    builder.add(i, j, at(i, j).real());
                }
            }
        }
        return builder.build();
    }

    double[] byColumns(ToDoubleFunction<Wide> part) {
        double[] parts = new double[rows * columns];
        Arrays.setAll(parts, k -> part.applyAsDouble(at(k % rows, k / rows)));
        return parts;
    }

    Dense column(int column) {
        return new Dense(rows, 1, (i, j) -> at(i, column));
    }

    Dense select(int[] someRows, int[] someColumns) {
        return new Dense(someRows.length, someColumns.length, (i, j) -> at(someRows[i], someColumns[j]));
    }

    Dense selectRows(int[] some) {
        return select(some, IntStream.range(0, columns).toArray());
    }

    Dense under(Transpose transpose) {
        Entries mirrored = (i, j) -> transpose == Transpose.CONJUGATE ? at(j, i).conjugate() : at(j, i);
        return transpose == Transpose.NONE ? this : new Dense(/* rows= */ columns, /* columns= */ rows, mirrored);
    }

    Dense adjoint() {
        return under(Transpose.CONJUGATE);
    }

    /** diag(left)·A·diag(right) */
    Dense scaled(double[] left, double[] right) {
        return new Dense(rows, columns, (i, j) -> at(i, j).isZero() ? Wide.ZERO : at(i, j).times(left[i] * right[j]));
    }

    /** diag(left)·A */
    Dense scaled(double[] left) {
        return new Dense(rows, columns, (i, j) -> at(i, j).times(left[i]));
    }

    /** diag(left)⁻¹·A */
    Dense unscaled(double[] left) {
        return new Dense(rows, columns, (i, j) -> at(i, j).times(1 / left[i]));
    }

    Dense abs() {
        return new Dense(rows, columns, (i, j) -> Wide.of(at(i, j).abs()));
    }

    Dense plus(Dense other) {
        return new Dense(rows, columns, (i, j) -> at(i, j).plus(other.at(i, j)));
    }

    Dense minus(Dense other) {
        return new Dense(rows, columns, (i, j) -> at(i, j).minus(other.at(i, j)));
    }

    Dense times(Dense other) {
        return new Dense(rows, other.columns, (i, j) -> {
            Wide sum = Wide.ZERO;
            for (int k = 0; k < columns; k++) {
                if (!at(i, k).isZero() && !other.at(k, j).isZero()) {
                    sum = sum.plus(at(i, k).times(other.at(k, j)));
                }
            }
            return sum;
        });
    }

    double rowNorm(int row) {
        double sum = 0;
        for (Wide entry : entries[row]) {
            sum += entry.abs();
        }
        return sum;
    }

    /** The infinity norm. */
    double norm() {
        return IntStream.range(0, rows).mapToDouble(this::rowNorm).max().orElse(0);
    }

    boolean isSameAs(Dense other) {
        return minus(other).norm() == 0;
    }
}
