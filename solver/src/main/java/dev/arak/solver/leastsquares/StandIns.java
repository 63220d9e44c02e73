package dev.arak.solver.leastsquares;

import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.solver.memory.Heap;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The Hermitian matrices that stand in for a tall one, T. Their patterns depend on T's alone. */
final class StandIns {
    /** A row is dense if the normal equations would get more than this many times T's entries from it alone. */
    private static final int DENSE = 4;

    private static final int SHORT_ROW = 64;

    private StandIns() {}

    static boolean hasDenseRow(Rectangle t) {
        long longest = IntStream.range(0, t.rows())
                .map(row -> t.adjoint().columnStart(row + 1) - t.adjoint().columnStart(row))
                .max()
                .orElse(0);
        return longest > SHORT_ROW
                && longest * longest > (long) DENSE * t.matrix().storedEntries();
    }

    private static SparseMatrix.Builder builder(int order, Rectangle t) {
        return SparseMatrix.builder(order, t.matrix().isComplex() ? Symmetry.HERMITIAN : Symmetry.SYMMETRIC);
    }

    private static void add(SparseMatrix.Builder builder, Rectangle t, int row, int column, double re, double im) {
        if (t.matrix().isComplex()) {
            builder.add(row, column, re, row == column ? 0 : im);
        } else {
            builder.add(row, column, re);
        }
    }

    /** T + shift·I, for a Hermitian T. */
    static SparseMatrix shifted(Rectangle t, double shift) {
        SparseMatrix a = t.matrix();
        SparseMatrix.Builder builder = builder(a.rows(), t);
        for (int column = 0; column < a.columns(); column++) {
            add(builder, t, column, column, shift, 0);
            for (int entry = a.columnStart(column); entry < a.columnStart(column + 1); entry++) {
                if (a.rowIndex(entry) >= column) {
                    add(builder, t, a.rowIndex(entry), column, a.real(entry), a.imaginary(entry));
                }
            }
        }
        return builder.build();
    }

    /** Tᴴ·T + shift·I */
    static SparseMatrix normal(Rectangle t, double shift) {
        SparseMatrix a = t.matrix();
        SparseMatrix adjoint = t.adjoint();
        SparseMatrix.Builder builder = builder(a.columns(), t);
        double[] re = new double[a.columns()];
        double[] im = new double[a.columns()];
        int[] seenIn = new int[a.columns()];
        int[] rows = new int[a.columns()];
        for (int column = 0; column < a.columns(); column++) {
            int count = 0;
            rows[count++] = column;
            seenIn[column] = column + 1;
            re[column] = shift;
            for (int entry = a.columnStart(column); entry < a.columnStart(column + 1); entry++) {
                int via = a.rowIndex(entry);
                for (int other = adjoint.columnStart(via + 1) - 1;
                        other >= adjoint.columnStart(via) && adjoint.rowIndex(other) >= column;
                        other--) {
                    int row = adjoint.rowIndex(other);
                    if (seenIn[row] != column + 1) {
                        seenIn[row] = column + 1;
                        rows[count++] = row;
                    }
                    re[row] += adjoint.real(other) * a.real(entry) - adjoint.imaginary(other) * a.imaginary(entry);
                    im[row] += adjoint.real(other) * a.imaginary(entry) + adjoint.imaginary(other) * a.real(entry);
                }
            }
            Heap.admit(48L * count, "the normal equations");
            Arrays.sort(rows, 0, count);
            for (int k = 0; k < count; k++) {
                add(builder, t, rows[k], column, re[rows[k]], im[rows[k]]);
                re[rows[k]] = 0;
                im[rows[k]] = 0;
            }
        }
        return builder.build();
    }

    /** Björck's [scale·I, T; Tᴴ, −shift·I] */
    static SparseMatrix augmented(Rectangle t, double scale, double shift) {
        SparseMatrix adjoint = t.adjoint();
        SparseMatrix.Builder builder = builder(t.rows() + t.columns(), t);
        for (int row = 0; row < t.rows(); row++) {
            add(builder, t, row, row, scale, 0);
            for (int entry = adjoint.columnStart(row); entry < adjoint.columnStart(row + 1); entry++) {
                add(builder, t, t.rows() + adjoint.rowIndex(entry), row, adjoint.real(entry), adjoint.imaginary(entry));
            }
        }
        IntStream.range(t.rows(), t.rows() + t.columns()).forEach(k -> add(builder, t, k, k, -shift, 0));
        return builder.build();
    }
}
