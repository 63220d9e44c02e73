package dev.arak.solver.leastsquares;

import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.scheduler.IntList;
import dev.arak.solver.machine.Operation;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.symbolic.Patterns;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Vector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A general matrix of any shape, with its adjoint. */
record Rectangle(SparseMatrix matrix, SparseMatrix adjoint) {
    static Rectangle of(SparseMatrix general) {
        SparseMatrix transposed = Patterns.transposed(general);
        double[] imaginary = SparseStorage.of(transposed).imaginary();
        if (imaginary != null) {
            Arrays.setAll(imaginary, entry -> -imaginary[entry]);
        }
        return new Rectangle(general, transposed);
    }

    int rows() {
        return matrix.rows();
    }

    int columns() {
        return matrix.columns();
    }

    boolean isComplex() {
        return matrix.isComplex();
    }

    Rectangle flipped() {
        return new Rectangle(/* matrix= */ adjoint, /* adjoint= */ matrix);
    }

    /** With each row and each column multiplied by its scale. */
    Rectangle scaled(double[] rowScales, double[] columnScales) {
        return new Rectangle(
                scaled(matrix, rowScales, columnScales),
                scaled(adjoint, /* rowScales= */ columnScales, /* columnScales= */ rowScales));
    }

    static SparseMatrix scaled(SparseMatrix a, double[] rowScales, double[] columnScales) {
        Heap.admit((long) Double.BYTES * a.storedEntries() * (a.isComplex() ? 2 : 1), "the least-squares problem");
        SparseStorage copy = SparseStorage.of(a).copy();
        for (double[] plane : new double[][] {copy.real(), copy.imaginary()}) {
            for (int column = 0; plane != null && column < a.columns(); column++) {
                for (int entry = a.columnStart(column), end = a.columnStart(column + 1); entry < end; entry++) {
                    plane[entry] = plane[entry] * rowScales[a.rowIndex(entry)] * columnScales[column];
                }
            }
        }
        return copy.adopt();
    }

    /** Some columns, without the entries in some rows. All rows keep their numbers. */
    Rectangle part(int[] kept, BitSet blankRows) {
        int[] starts = new int[kept.length + 1];
        IntList entries = new IntList();
        for (int k = 0; k < kept.length; k++) {
            for (int entry = matrix.columnStart(kept[k]); entry < matrix.columnStart(kept[k] + 1); entry++) {
                if (!blankRows.get(matrix.rowIndex(entry))) {
                    entries.add(entry);
                }
            }
            starts[k + 1] = entries.size();
        }
        int[] taken = entries.toArray();
        return of(new SparseStorage(
                        rows(),
                        Symmetry.GENERAL,
                        starts,
                        IntStream.of(taken).map(matrix::rowIndex).toArray(),
                        IntStream.of(taken).mapToDouble(matrix::real).toArray(),
                        isComplex()
                                ? IntStream.of(taken)
                                        .mapToDouble(matrix::imaginary)
                                        .toArray()
                                : null)
                .adopt());
    }

    /** [T; weight·I] */
    Rectangle damped(double weight) {
        int entries = Math.addExact(matrix.storedEntries(), columns());
        SparseStorage stacked = new SparseStorage(
                Math.addExact(rows(), columns()),
                Symmetry.GENERAL,
                new int[columns() + 1],
                new int[entries],
                new double[entries],
                isComplex() ? new double[entries] : null);
        double[] imaginary = stacked.imaginary();
        for (int column = 0, next = 0; column < columns(); stacked.columnStarts()[++column] = ++next) {
            for (int entry = matrix.columnStart(column); entry < matrix.columnStart(column + 1); entry++, next++) {
                stacked.rowIndices()[next] = matrix.rowIndex(entry);
                stacked.real()[next] = matrix.real(entry);
                if (imaginary != null) {
                    imaginary[next] = matrix.imaginary(entry);
                }
            }
            stacked.rowIndices()[next] = rows() + column;
            stacked.real()[next] = weight;
        }
        return of(stacked.adopt());
    }

    Vector times(Vector x) {
        return flipped().adjointTimes(x);
    }

    Vector adjointTimes(Vector x) {
        SparseStorage t = SparseStorage.of(matrix);
        double[] imaginary = t.imaginary();
        Vector y = Vector.zeros(columns(), isComplex(), x.loops);
        x.loops.each(Operation.PRODUCT, matrix.storedEntries(), columns(), (from, to) -> {
            for (int column = from; column < to; column++) {
                y.re[column] = dot(t, column, t.real(), x.re);
                if (imaginary != null) {
                    y.re[column] += dot(t, column, imaginary, x.im);
                    y.im[column] = dot(t, column, t.real(), x.im) - dot(t, column, imaginary, x.re);
                }
            }
        });
        return y;
    }

    private static double dot(SparseStorage pattern, int column, double[] values, double[] x) {
        int[] rows = pattern.rowIndices();
        double sum = 0;
        for (int entry = pattern.columnStarts()[column], end = pattern.columnStarts()[column + 1];
                entry < end;
                entry++) {
            sum += values[entry] * x[rows[entry]];
        }
        return sum;
    }

    /**
     * b − Tᴴ·(x + tail), as if in twice the precision (Ogita, Rump and Oishi), and on the way |Tᴴ|·|x|.
     *
     * @param tail what rounding has taken from x
     */
    Vector subtractAdjoint(Vector b, Vector x, @Nullable Vector tail, double[] sizes) {
        SparseStorage t = SparseStorage.of(matrix);
        double[] imaginary = t.imaginary();
        Vector result = b.zeros();
        x.loops.each(Operation.PRODUCT, 3L * matrix.storedEntries(), columns(), (from, to) -> {
            Sum sum = new Sum(t.columnStarts(), t.rowIndices());
            for (int column = from; column < to; column++) {
                sum.begin(b.re[column]).subtract(column, t.real(), 1, x.re, tail == null ? null : tail.re);
                if (imaginary != null) {
                    sum.subtract(column, imaginary, 1, x.im, tail == null ? null : tail.im);
                }
                result.re[column] = sum.value();
                sizes[column] = sum.size;
                if (imaginary != null) {
                    sum.begin(b.im[column]).subtract(column, t.real(), 1, x.im, tail == null ? null : tail.im);
                    sum.subtract(column, imaginary, -1, x.re, tail == null ? null : tail.re);
                    result.im[column] = sum.value();
                    sizes[column] += sum.size;
                }
            }
        });
        return result;
    }

    /** A sum of products with all their rounding errors, and the sum of their moduli. */
    private static final class Sum {
        private final int[] starts;
        private final int[] rows;
        private double head;
        private double lost;
        double size;

        Sum(int[] starts, int[] rows) {
            this.starts = starts;
            this.rows = rows;
        }

        Sum begin(double first) {
            head = first;
            lost = 0;
            size = 0;
            return this;
        }

        void subtract(int column, double[] values, int sign, double[] x, double @Nullable [] tail) {
            for (int entry = starts[column], end = starts[column + 1]; entry < end; entry++) {
                double factor = -sign * values[entry];
                double term = factor * x[rows[entry]];
                double next = head + term;
                lost += Math.fma(factor, x[rows[entry]], -term) + roundingError(head, term, next);
                lost += tail == null ? 0 : factor * tail[rows[entry]];
                head = next;
                size += Math.abs(term);
            }
        }

        double value() {
            return head + lost;
        }
    }

    /** What a rounded sum lacks, exactly (Knuth). */
    static double roundingError(double one, double other, double sum) {
        double part = sum - one;
        return (one - (sum - part)) + (other - part);
    }

    /** |Tᴴ|·w, with |re| + |im| for a modulus. */
    double[] columnSums(double[] weights) {
        SparseStorage t = SparseStorage.of(matrix);
        int[] starts = t.columnStarts();
        int[] rows = t.rowIndices();
        double[] sums = new double[columns()];
        for (double[] plane : new double[][] {t.real(), t.imaginary()}) {
            for (int column = 0; plane != null && column < sums.length; column++) {
                double sum = 0;
                for (int entry = starts[column], end = starts[column + 1]; entry < end; entry++) {
                    sum += Math.abs(plane[entry]) * weights[rows[entry]];
                }
                sums[column] += sum;
            }
        }
        return sums;
    }

    /** For each column, the power of two that brings its length near 1, once the rows are scaled. It is 1 for a zero column. */
    double[] columnUnits(double[] rowScales) {
        double[] units = new double[columns()];
        for (int column = 0; column < units.length; column++) {
            int from = matrix.columnStart(column);
            int to = matrix.columnStart(column + 1);
            double most = 0;
            for (int entry = from; entry < to; entry++) {
                most = Math.max(most, Scaling.magnitude(matrix, entry) * rowScales[matrix.rowIndex(entry)]);
            }
            double unit = 1 / Column.unitFor(most);
            double squares = 0;
            for (int entry = from; entry < to; entry++) {
                double scaled = Scaling.magnitude(matrix, entry) * rowScales[matrix.rowIndex(entry)] * unit;
                squares += scaled * scaled;
            }
            units[column] =
                    most == 0 ? 1 : Math.max(Double.MIN_NORMAL, unit / Column.unitFor(Math.max(1, Math.sqrt(squares))));
        }
        return units;
    }

    /** √(‖T‖₁·‖T‖∞), which is at least the largest singular value; and at least 1, for a matrix of zeros. */
    double norm() {
        return Math.sqrt(Arrays.stream(columnSums(ones(rows()))).reduce(1, Math::max)
                * Arrays.stream(flipped().columnSums(ones(columns()))).reduce(1, Math::max));
    }

    static double[] ones(int length) {
        double[] ones = new double[length];
        Arrays.fill(ones, 1);
        return ones;
    }
}
