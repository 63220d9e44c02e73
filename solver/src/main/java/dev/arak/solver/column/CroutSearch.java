package dev.arak.solver.column;

import dev.arak.kernels.PivotException;
import dev.arak.matrix.SparseMatrix;
import dev.arak.scheduler.Runner;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.memory.Reservation;
import dev.arak.solver.symbolic.Permutations;

/**
 * Finds pivots that pass the threshold, and the patterns that come with them. It eliminates in Crout's order, a column
 * of L and a row of U at a time, so that any candidate can be looked at in full and dropped at no cost.
 */
public abstract class CroutSearch {
    private static final int PIVOTS_BETWEEN_LOOKS = 64;

    /** What the pivot sequence and its refactorization plan take for each entry. */
    private static final int BYTES_TO_FINISH = 20;

    final Attempt attempt;
    final int order;
    final int[] blockStarts;
    final double threshold;
    final Pivots pivots;
    final GrowingTriangle lower;

    /** With its rows not divided by their pivots. */
    final GrowingTriangle upper;

    final Arrangement rows;
    final Arrangement columns;

    /** The pivots so far. */
    int done;

    private final Reservation memory;
    private long accounted;

    /** An order of indices that changes by exchanges. */
    @SuppressWarnings("ArrayRecordComponent")
    record Arrangement(int[] order, int[] position) {
        Arrangement(int[] planned) {
            this(planned.clone(), Permutations.inverse(planned));
        }

        void bring(int index, int to) {
            int displaced = order[to];
            order[position[index]] = displaced;
            position[displaced] = position[index];
            order[to] = index;
            position[index] = to;
        }
    }

    CroutSearch(Attempt attempt, Outline outline, int[] blockStarts, Reservation memory) {
        this.attempt = attempt;
        this.blockStarts = blockStarts;
        this.memory = memory;
        Problem problem = attempt.problem();
        order = problem.matrix().rows();
        threshold = attempt.rule().threshold();
        pivots = new Pivots(order, problem, !problem.isGeneral());
        int capacity = Footprint.requireIndexable(outline.nonzeros());
        lower = new GrowingTriangle(order, capacity, problem.type().complex());
        upper = new GrowingTriangle(order, capacity, problem.type().complex());
        columns = new Arrangement(outline.columnOrder());
        rows = problem.isGeneral() ? new Arrangement(outline.rowOrder()) : columns;
        accounted = 2L * capacity;
        long yetToCome = Footprint.workingBytes(problem, capacity);
        memory.follow(() -> yetToCome);
    }

    /** @throws PivotException with the unknown that has no pivot */
    abstract PivotSequence run();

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
        long entries = (long) lower.size + upper.size + 2 * waiting;
        if (entries > accounted) {
            memory.grow((entries - accounted) * Footprint.bytesPerEntry(attempt.problem()) / 2);
            accounted = entries;
        }
        if (step % PIVOTS_BETWEEN_LOOKS == 0) {
            Runner.checkCancelled();
        }
    }

    /** The pattern of L, in which the first column of each pair gains the second's row. */
    TrianglePattern lowerPattern(int[] pairs) {
        // The true size is known now, and replaces what the plan reserved.
        memory.follow(() -> 0);
        Heap.admit(BYTES_TO_FINISH * ((long) lower.size + upper.size), "the factorization");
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
