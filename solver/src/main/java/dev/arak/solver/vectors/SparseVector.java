package dev.arak.solver.vectors;

import dev.arak.kernels.Complex;
import dev.arak.kernels.EntrySink;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.machine.Loops;
import java.util.function.IntToDoubleFunction;

/** A column of a general sparse matrix. Its entries are counted from 0. */
public record SparseVector(SparseMatrix matrix, int column) {
    /** The nonzeros of a vector. */
    public static SparseVector of(Vector dense) {
        SparseMatrix.Builder builder = SparseMatrix.builder(dense.re.length, 1);
        EntrySink sink = Results.sink(builder, dense.isComplex());
        for (int i = 0; i < dense.re.length; i++) {
            if (dense.abs(i) != 0) {
                sink.accept(i, 0, dense.re[i], dense.column.get(i).im());
            }
        }
        return new SparseVector(builder.build(), 0);
    }

    public int size() {
        return matrix.columnStart(column + 1) - matrix.columnStart(column);
    }

    public boolean isComplex() {
        return matrix.isComplex();
    }

    public int row(int entry) {
        return matrix.rowIndex(matrix.columnStart(column) + entry);
    }

    public Complex value(int entry) {
        int at = matrix.columnStart(column) + entry;
        return new Complex(matrix.real(at), matrix.imaginary(at));
    }

    public Vector dense(boolean complex) {
        return Results.dense(matrix, column, complex, Loops.SEQUENTIAL);
    }

    /** thisᴴ·x. The sum is compensated, so that a long one has no more rounding error than a short one. */
    public Complex dot(Column x) {
        Complex sum = Complex.ZERO;
        Complex lost = Complex.ZERO;
        for (int entry = 0; entry < size(); entry++) {
            Complex term = value(entry).conjugate().times(x.get(row(entry)));
            Complex next = sum.plus(term);
            lost = lost.plus(sum.minus(next).plus(term));
            sum = next;
        }
        return sum.plus(lost);
    }

    /** The sum of the moduli, each times the weight of its row. */
    public double weight(IntToDoubleFunction weights) {
        double sum = 0;
        for (int entry = 0; entry < size(); entry++) {
            sum += value(entry).abs() * weights.applyAsDouble(row(entry));
        }
        return sum;
    }

    /** x -= factor·this. A real x takes only real terms. */
    public void subtractFrom(Vector x, Complex factor) {
        for (int entry = 0; entry < size(); entry++) {
            Complex term = value(entry).times(factor);
            x.re[row(entry)] -= term.re();
            if (x.isComplex()) {
                x.im[row(entry)] -= term.im();
            }
        }
    }
}
