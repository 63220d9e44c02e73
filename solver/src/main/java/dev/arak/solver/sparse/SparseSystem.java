package dev.arak.solver.sparse;

import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.driver.CheckedFactor;
import dev.arak.solver.engine.TriangularForm;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.symbolic.Patterns;
import dev.arak.solver.triangular.PivotedForm;
import dev.arak.solver.triangular.SolveTriangle;
import java.util.Optional;

/**
 * A matrix or its transpose, with its factor's small {@link Pieces} as a sparse triangle. Immutable.
 *
 * @param whole the matrix, with both triangles
 * @param entrance the triangle's vertex for each equation
 * @param exits for each vertex, the unknown that it gives, or {@link #INNER} or {@link #LARGE}
 */
@SuppressWarnings("ArrayRecordComponent")
record SparseSystem(
        SparseMatrix whole,
        SparseMatrix triangle,
        boolean transposed,
        int[] entrance,
        int[] exits,
        double[] equationScales,
        double[] unknownScales) {
    static final int INNER = -1;

    /** A vertex of a large piece. */
    static final int LARGE = -2;

    /** Nothing if no solution can be sparse, or the factor cannot be copied. */
    static Optional<SparseSystem> of(CheckedFactor factor, boolean transposed) {
        SparseMatrix a = factor.problem.matrix();
        Optional<TriangularForm> triangles = factor.numeric.triangles();
        if (triangles.isEmpty() || factor.problem.lowRank() > 0) {
            return Optional.empty();
        }
        Heap.admit(8L * Integer.BYTES * a.rows(), "a sparse solve");
        PivotedForm form = new PivotedForm(factor.numeric, triangles.get());
        boolean[] small = Pieces.small(form);
        long smallPivots = 0;
        for (boolean isSmall : small) {
            smallPivots += isSmall ? 1 : 0;
        }
        // The pivots of small pieces have no more entries than others, as a rule.
        double entries = 2.0 * factor.analysis.symbolic.outline().nonzeros() * smallPivots / Math.max(1, a.rows());
        long bytes = SolveTriangle.BYTES_PER_ENTRY * ((long) entries + a.storedEntries() + a.rows());
        if (smallPivots == 0
                || a.rows() > Integer.MAX_VALUE / 4
                || bytes > factor.settings.memoryLimit()
                || !Heap.has(bytes)) {
            return Optional.empty();
        }
        Heap.admit(bytes, "a sparse solve");
        SolveTriangle triangle = new SolveTriangle(form, pivot -> small[pivot]);
        int[] exits = new int[2 * a.rows()];
        for (int i = 0; i < a.rows(); i++) {
            exits[triangle.ofEquation[i]] = !small[form.rowPosition[i]] ? LARGE : transposed ? i : INNER;
            exits[triangle.ofUnknown[i]] = !small[form.columnPosition[i]] ? LARGE : transposed ? INNER : i;
        }
        Scaling scaling = factor.numeric.scaling();
        return Optional.of(
                transposed
                        ? new SparseSystem(
                                Patterns.transposed(a),
                                Patterns.transposed(triangle.matrix),
                                true,
                                triangle.ofUnknown,
                                exits,
                                scaling.columns(),
                                scaling.rows())
                        : new SparseSystem(
                                a.expanded(),
                                triangle.matrix,
                                false,
                                triangle.ofEquation,
                                exits,
                                scaling.rows(),
                                scaling.columns()));
    }
}
