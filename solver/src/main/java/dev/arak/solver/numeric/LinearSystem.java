package dev.arak.solver.numeric;

import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.machine.Loops;
import java.util.List;
import java.util.function.Supplier;

/** A matrix or its transpose, with the factor that approximates its inverse. Thread-safe. */
public final class LinearSystem {
    final Loops loops;
    final Operator operator;
    final Side equations;
    final Side unknowns;
    private final Substitution substitution;
    private final boolean transposed;

    /** ‖A‖∞ and ‖R·A·C‖∞, or NaN until they are needed. */
    private volatile double norm = Double.NaN;

    private volatile double scaledNorm = Double.NaN;

    public LinearSystem(
            SparseMatrix a, Substitution substitution, Side rows, Side columns, boolean transposed, Loops loops) {
        this.loops = loops;
        operator = new Operator(a, transposed);
        equations = transposed ? columns : rows;
        unknowns = transposed ? rows : columns;
        this.substitution = substitution;
        this.transposed = transposed;
    }

    /** One forward and backward sweep for each vector. */
    public void solve(List<Column> b, Supplier<List<Column>> x) {
        substitution.solve(b, x, equations, unknowns, transposed, loops);
    }

    List<Vector> solve(List<Vector> b) {
        List<Vector> x = b.stream().map(Vector::zeros).toList();
        solve(
                b.stream().map(Column::of).toList(),
                () -> x.stream().map(Column::of).toList());
        return x;
    }

    Vector solve(Vector b) {
        return solve(List.of(b)).get(0);
    }

    double norm() {
        if (Double.isNaN(norm)) {
            norm = operator.norm();
        }
        return norm;
    }

    double scaledNorm() {
        if (Double.isNaN(scaledNorm)) {
            scaledNorm = Vector.real(operator.absoluteTimes(unknowns.scales()), loops)
                    .normInf(equations.scales(), false);
        }
        return scaledNorm;
    }
}
