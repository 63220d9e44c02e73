package dev.arak.solver.update;

import dev.arak.SingularMatrixException;
import dev.arak.Solution;
import dev.arak.Transpose;
import dev.arak.kernels.Complex;
import dev.arak.kernels.Form;
import dev.arak.kernels.factor.EntrySink;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.DenseStorage;
import dev.arak.solver.driver.CheckedFactor;
import dev.arak.solver.driver.Instance;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Results;
import dev.arak.solver.vectors.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Solves with A + U·Vᴴ through the factor of A: x = y − W·C⁻¹·Vᴴ·y, with y = A⁻¹·b, W = A⁻¹·U and C = I + Vᴴ·W. All
 * changes so far are in one C, so that a later one can mend what an earlier one nearly broke. Immutable.
 */
public final class Woodbury {
    /** A pivot of C that is this small beside its terms has cancelled. W's own error is well below. */
    private static final double CANCELLED = 1e-10;

    private final Instance instance;

    private final int values;
    private final SparseMatrix matrix;
    private final List<Term> terms;
    private final SmallLu capacitance;

    /** A column of V, and the same of W. */
    private record Term(SparseMatrix v, int column, Vector w) {
        /** vᴴ·x */
        Complex times(Column x) {
            Complex sum = Complex.ZERO;
            for (int entry = v.columnStart(column); entry < v.columnStart(column + 1); entry++) {
                sum = sum.plus(new Complex(v.real(entry), -v.imaginary(entry)).times(x.get(v.rowIndex(entry))));
            }
            return sum;
        }
    }

    /** The first change of a factorization's present values. */
    public static Woodbury of(Instance instance, SparseMatrix u, SparseMatrix v) {
        return instance.improving(factor ->
                new Woodbury(instance, instance.valuesTaken(), instance.matrix(), List.of()).plus(factor, u, v));
    }

    private Woodbury(Instance instance, int values, SparseMatrix matrix, List<Term> terms) {
        this.instance = instance;

        this.values = values;
        this.matrix = matrix;
        this.terms = terms;
        capacitance = new SmallLu(terms.size(), (row, column) -> terms.get(row).times(terms.get(column).w.column));
    }

    public SparseMatrix matrix() {
        return matrix;
    }

    public Woodbury plus(SparseMatrix u, SparseMatrix v) {
        return instance.improving(factor -> plus(factor, u, v));
    }

    private Woodbury plus(CheckedFactor factor, SparseMatrix left, SparseMatrix right) {
        if (left.rows() != matrix.rows() || right.rows() != matrix.rows() || left.columns() != right.columns()) {
            throw new IllegalArgumentException(
                    "U is " + left.rows() + " by " + left.columns() + " and V " + right.rows() + " by "
                            + right.columns() + ", but they need " + matrix.rows() + " rows and equally many columns");
        }
        requireCurrent();
        SparseMatrix u = left.expanded();
        SparseMatrix v = right.expanded();
        Heap.admit(4L * Double.BYTES * u.rows() * u.columns(), "the change");
        // Cholesky is stable as it is, and each solve is checked in the end.
        boolean stable = factor.problem.form() == Form.POTRF && factor.isExact();
        DenseMatrix w = stable
                ? factor.solver.solveUnchecked(u.toDense(), Transpose.NONE)
                : factor.solver.solve(u.toDense(), Transpose.NONE).x();
        List<Term> more = new ArrayList<>(terms);
        List<Column> columns = Column.of(DenseStorage.of(w), 0, w.columns(), 1);
        for (int column = 0; column < columns.size(); column++) {
            more.add(new Term(v, column, columns.get(column).read(w.isComplex(), Loops.SEQUENTIAL)));
        }
        Woodbury changed = new Woodbury(
                instance,
                values,
                (matrix.symmetry() == Symmetry.SKEW_SYMMETRIC ? matrix.expanded() : matrix)
                        .plus(1, product(u, v).compacted()),
                List.copyOf(more));
        int cancelled = changed.capacitance.firstPivotBelow(
                Math.max(CANCELLED, 100 * factor.settings.options().tolerance()));
        if (cancelled >= 0) {
            Vector moved = more.get(cancelled).w;
            throw new SingularMatrixException(
                    "the change makes the matrix singular, or too nearly so for the old factor to tell",
                    IntStream.range(0, matrix.rows())
                            .reduce((one, other) -> moved.abs(other) > moved.abs(one) ? other : one)
                            .orElseThrow());
        }
        return changed;
    }

    private static SparseMatrix product(SparseMatrix u, SparseMatrix v) {
        long entries = IntStream.range(0, u.columns())
                .mapToLong(k ->
                        (long) (u.columnStart(k + 1) - u.columnStart(k)) * (v.columnStart(k + 1) - v.columnStart(k)))
                .sum();
        Heap.admit(64 * entries, "the change");
        SparseMatrix.Builder builder = SparseMatrix.builder(u.rows(), u.rows());
        EntrySink sink = Results.sink(builder, u.isComplex() || v.isComplex());
        for (int k = 0; k < u.columns(); k++) {
            for (int j = v.columnStart(k); j < v.columnStart(k + 1); j++) {
                for (int i = u.columnStart(k); i < u.columnStart(k + 1); i++) {
                    Complex term =
                            new Complex(u.real(i), u.imaginary(i)).times(new Complex(v.real(j), -v.imaginary(j)));
                    sink.accept(u.rowIndex(i), v.rowIndex(j), term.re(), term.im());
                }
            }
        }
        return builder.build();
    }

    private void requireCurrent() {
        if (instance.valuesTaken() != values) {
            throw new IllegalStateException("the factorization has had new values since this change was made");
        }
    }

    public Solution solve(DenseMatrix b) {
        return instance.whileOpen(factor -> {
            requireCurrent();
            return factor.solver.solveCorrected(matrix, b, this::correct);
        });
    }

    /** From y to x, in place. */
    private void correct(Column y) {
        Complex[] weights =
                capacitance.solve(terms.stream().map(term -> term.times(y)).toArray(Complex[]::new));
        for (int k = 0; k < weights.length; k++) {
            y.subtract(weights[k], terms.get(k).w);
        }
    }
}
