package dev.arak.solver.inverse;

import dev.arak.kernels.Complex;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.TriangularForm;
import dev.arak.solver.machine.Log;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.symbolic.Patterns;
import dev.arak.solver.symbolic.Permutations;
import dev.arak.solver.triangular.PivotedForm;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Vector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/**
 * Finds the entries of the inverse that a factor's pattern has no place for, as {@link PathSums}. Once a row or a column
 * has cost as much as a whole solve, it gets one for the rest of its entries.
 */
final class StrayEntries {
    /** A whole solve passes so many entries of the factor in the time of one operation on a path. */
    private static final int SOLVED_PER_OPERATION = 8;

    private final NumericFactor factor;
    private final WantedEntries wanted;
    private final BitSet open;
    private final PathSums paths;
    private final long solveCost;
    private final int[] rows;
    private final int[] columns;

    /** The entries, by rows. */
    private final int[] byRows;

    private final int[] rowStarts;
    private long solves;

    /** @param strays which of the wanted entries */
    StrayEntries(NumericFactor factor, TriangularForm triangles, Outline outline, WantedEntries wanted, BitSet strays) {
        this.factor = factor;
        this.wanted = wanted;
        SparseMatrix a = factor.problem().matrix();
        Heap.admit(PathSums.bytes(a, outline) + 2L * Integer.BYTES * wanted.count(), "the inverse");
        open = (BitSet) strays.clone();
        paths = new PathSums(new PivotedForm(factor, triangles));
        solveCost = (2 * outline.nonzeros() + a.storedEntries() + a.rows()) / SOLVED_PER_OPERATION;
        rows = wanted.pattern().rowIndices();
        columns = Patterns.owners(wanted.pattern().columnStarts());
        byRows = Permutations.sortedBy(rows, a.rows());
        rowStarts = new int[a.rows() + 1];
        IntStream.of(rows).forEach(row -> rowStarts[row + 1]++);
        Permutations.accumulate(rowStarts);
    }

    /** Returns false as soon as the operations so far are not allowed. */
    boolean find(LongPredicate allowed) {
        Scaling scaling = factor.scaling();
        long[] spentOnRow = new long[rowStarts.length];
        long[] spentOnColumn = new long[rowStarts.length];
        for (int entry = open.nextSetBit(0); entry >= 0; entry = open.nextSetBit(entry + 1)) {
            int row = rows[entry];
            int column = columns[entry];
            if (spentOnColumn[column] > solveCost) {
                int[] starts = wanted.pattern().columnStarts();
                solve(column, false, IntStream.range(starts[column], starts[column + 1]));
            } else if (spentOnRow[row] > solveCost) {
                solve(row, true, Arrays.stream(byRows, rowStarts[row], rowStarts[row + 1]));
            } else {
                long before = paths.work;
                wanted.set(
                        row,
                        column,
                        entry,
                        paths.entry(row, column).times(scaling.columns()[row]).times(scaling.rows()[column]));
                spentOnRow[row] += paths.work - before;
                spentOnColumn[column] += paths.work - before;
            }
            if (!allowed.test(paths.work + solves * solveCost)) {
                return false;
            }
        }
        Log.debug(
                "inverse: entries off the factor's pattern took %d operations on paths, and %d solves",
                paths.work, solves);
        return true;
    }

    private void solve(int line, boolean isRow, IntStream entries) {
        solves++;
        Problem problem = factor.problem();
        Vector x = Vector.zeros(problem.matrix().rows(), problem.type().complex(), Loops.SEQUENTIAL);
        x.re[line] = 1;
        List<Column> inPlace = List.of(x.column);
        factor.solve(inPlace, () -> inPlace, isRow && problem.isGeneral());
        entries.filter(open::get).forEach(entry -> {
            Complex value = x.column.get(isRow ? columns[entry] : rows[entry]);
            wanted.set(rows[entry], columns[entry], entry, isRow && problem.isHermitian() ? value.conjugate() : value);
            open.clear(entry);
        });
    }
}
