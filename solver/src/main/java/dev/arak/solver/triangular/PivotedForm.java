package dev.arak.solver.triangular;

import dev.arak.kernels.EntrySink;
import dev.arak.kernels.FactorPart;
import dev.arak.matrix.SparseMatrix;
import dev.arak.scheduler.IntList;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.TriangularForm;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.symbolic.Permutations;
import java.util.stream.IntStream;

/** A factor with its rows and columns numbered by their pivots: L·D·U in each diagonal block, and the couplings above those. */
public final class PivotedForm {
    public final Problem problem;

    /** The equation and the unknown of each pivot. */
    final int[] equations;

    final int[] unknowns;

    /** The pivot of each equation and each unknown. */
    public final int[] rowPosition;

    public final int[] columnPosition;

    /** The first pivot of each block, and last the order. */
    public final int[] blockStarts;

    private final TriangularForm triangles;
    private final Scaling scaling;

    public PivotedForm(NumericFactor factor, TriangularForm triangles) {
        this.triangles = triangles;
        problem = factor.problem();
        scaling = factor.scaling();
        IntList rows = new IntList();
        IntList columns = new IntList();
        triangles.visit(FactorPart.PIVOTS, (equation, unknown, re, im) -> {
            rows.add(equation);
            columns.add(unknown);
        });
        equations = rows.toArray();
        unknowns = columns.toArray();
        rowPosition = Permutations.inverse(equations);
        columnPosition = Permutations.inverse(unknowns);
        blockStarts = IntStream.concat(triangles.blockStarts(), IntStream.of(equations.length))
                .toArray();
    }

    /** Shows the nonzeros of D, or those of L or U but for the ones on their diagonals. */
    public void visit(FactorPart part, EntrySink sink) {
        triangles.visit(part, (row, column, re, im) -> {
            if (re == 0 && im == 0) {
                return;
            }
            if (part == FactorPart.UPPER) {
                sink.accept(column, columnPosition[row], re, im);
            } else {
                sink.accept(part == FactorPart.LOWER ? rowPosition[row] : row, column, re, im);
            }
        });
    }

    /** Shows the entries that a column of the scaled matrix has above its block. */
    public void visitCouplings(int block, int column, EntrySink sink) {
        SparseMatrix a = problem.matrix();
        int unknown = unknowns[column];
        double unit = scaling.columns()[unknown];
        for (int entry = a.columnStart(unknown); entry < a.columnStart(unknown + 1); entry++) {
            int equation = a.rowIndex(entry);
            if (rowPosition[equation] < blockStarts[block]) {
                double scale = scaling.rows()[equation];
                sink.accept(
                        rowPosition[equation], column, a.real(entry) * scale * unit, a.imaginary(entry) * scale * unit);
            }
        }
    }
}
