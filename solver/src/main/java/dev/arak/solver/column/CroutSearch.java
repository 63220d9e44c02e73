package dev.arak.solver.column;

import dev.arak.kernels.PivotException;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.memory.Reservation;

/**
 * A search in Crout's order, a column of L and a row of U at a time, so that any candidate can be looked at in full and
 * dropped at no cost.
 */
abstract class CroutSearch extends SequenceSearch {
    final GrowingTriangle lower;

    /** With its rows not divided by their pivots. */
    final GrowingTriangle upper;

    CroutSearch(Attempt attempt, Outline outline, int[] blockStarts, Reservation memory) {
        super(attempt, outline, blockStarts, memory);
        lower = new GrowingTriangle(order, capacity, attempt.problem().type().complex());
        upper = new GrowingTriangle(order, capacity, attempt.problem().type().complex());
    }

    SparseAccumulator newColumn(SparseMatrix whole) {
        return new SparseAccumulator(new SparseAccumulator.Source(
                whole, attempt.scaling().columns(), attempt.scaling().rows(), lower, upper, rows.position()));
    }

    /** Takes a 1×1 pivot that is in its place, and its column of L. */
    void eliminate(SparseAccumulator column, int row) {
        pivots.diagonal.set(done, column.sums.re[row], column.sums.im(row));
        if (!pivots.invert(done)) {
            throw new PivotException(column.own);
        }
        lower.append(done, column, row, row, 1);
        pivots.divide(done, lower.values, lower.starts[done], lower.size);
    }

    /** Holds the entries so far, and those that are still waiting, against the room that the factor has. */
    void account(int step, long waiting) {
        hold(step, (long) lower.size + upper.size + 2 * waiting);
    }

    /** The pattern of L, in which the first column of each pair gains the second's row. */
    TrianglePattern lowerPattern(int[] pairs) {
        settle((long) lower.size + upper.size);
        int[] starts = new int[order + 1];
        for (int first : pairs) {
            starts[first + 1]++;
        }
        for (int pivot = 0; pivot < order; pivot++) {
            starts[pivot + 1] += starts[pivot] + lower.starts[pivot + 1] - lower.starts[pivot];
        }
        int[] next = starts.clone();
        int[] sorted = new int[starts[order]];
        for (int first : pairs) {
            sorted[next[first]++] = first + 1;
        }
        for (int row = 0; row < order; row++) {
            for (int entry = lower.first[rows.order()[row]]; entry != GrowingTriangle.END; entry = lower.next[entry]) {
                sorted[next[lower.pivots[entry]]++] = row;
            }
        }
        return TrianglePattern.of(starts, sorted);
    }
}
