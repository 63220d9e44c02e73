package dev.arak.solver.refine;

import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.engine.Numeric;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Vector;
import java.util.List;
import java.util.function.Supplier;

/** A matrix or its transpose, with the factor that approximates its inverse. Thread-safe. */
public final class LinearSystem {
    final Loops loops;
    final Operator operator;

    final double[] equationScales;
    final double[] unknownScales;
    private final Numeric factor;
    private final boolean transposed;

    /** ‖A‖∞ and ‖R·A·C‖∞, or NaN until they are needed. */
    private volatile double norm = Double.NaN;

    private volatile double scaledNorm = Double.NaN;

    public LinearSystem(SparseMatrix a, Numeric factor, boolean transposed, Loops loops) {
        this.loops = loops;
        operator = new Operator(a, transposed);
        Scaling scaling = factor.scaling();
        equationScales = transposed ? scaling.columns() : scaling.rows();
        unknownScales = transposed ? scaling.rows() : scaling.columns();
        this.factor = factor;
        this.transposed = transposed;
    }

    /** One forward and backward sweep for each vector. */
    public void solve(List<Column> b, Supplier<List<Column>> x) {
        factor.solve(b, x, transposed);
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
            scaledNorm =
                    Vector.real(operator.absoluteTimes(unknownScales), loops).normInf(equationScales, false);
        }
        return scaledNorm;
    }
}
