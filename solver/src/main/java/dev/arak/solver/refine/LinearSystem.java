package dev.arak.solver.refine;

import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.engine.Numeric;
import dev.arak.solver.machine.Lazy;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** A matrix or its transpose, with the factor that approximates its inverse. Thread-safe. */
public final class LinearSystem {
    final Loops loops;
    final boolean complex;
    final Operator operator;

    final double[] equationScales;
    final double[] unknownScales;
    private final Numeric factor;
    private final boolean transposed;
    private final Lazy<Norms> norms = new Lazy<>(this::measure);

    /** The 1-norms of the rows of A and of A·C, and the infinity norms of A and of R·A·C. */
    @SuppressWarnings("ArrayRecordComponent")
    record Norms(double[] rows, double[] scaledRows, double whole, double scaled) {}

    public LinearSystem(SparseMatrix a, Numeric factor, boolean transposed, Loops loops) {
        this(a, factor, factor.scaling(), transposed, loops);
    }

    /** The system as another scaling than the factor's own sees it. */
    public LinearSystem(SparseMatrix a, Numeric factor, Scaling scaling, boolean transposed, Loops loops) {
        complex = a.isComplex() || factor.problem().type().complex();
        this.loops = loops;
        operator = new Operator(a, transposed);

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

    public Vector solve(Vector b) {
        return solve(List.of(b)).get(0);
    }

    Norms norms() {
        return norms.get();
    }

    /** ‖R·A·C‖∞ */
    public double scaledNorm() {
        return norms().scaled();
    }

    private Norms measure() {
        double[] ones = new double[unknownScales.length];
        Arrays.fill(ones, 1);
        double[] rows = operator.absoluteTimes(ones);
        double[] scaledRows = operator.absoluteTimes(unknownScales);
        return new Norms(
                rows,
                scaledRows,
                Vector.real(rows, loops).normInf(),
                Vector.real(scaledRows, loops).normInf(equationScales, false));
    }
}
