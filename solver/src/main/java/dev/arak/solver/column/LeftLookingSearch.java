package dev.arak.solver.column;

import dev.arak.kernels.PivotException;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.scheduler.IntList;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.memory.Reservation;
import java.util.Arrays;

/**
 * LU with threshold partial pivoting, after Gilbert and Peierls: each column is a sparse substitution with the columns of
 * L so far. A queue gives the rows in ascending order as they are reached, which needs no depth-first search, leaves the
 * patterns sorted, and is the order of a refactorization's operations. It follows pruned columns (Eisenstat and Liu).
 */
final class LeftLookingSearch extends SequenceSearch {
    private final SparseStorage a;
    private final AscendingQueue reached;

    /** By equation: the matrix's entries in the open column, and what the earlier columns add to them. */
    private final Planes given;

    private final Planes sums;

    /** The columns of L by equation, each after its pivot. */
    private final Planes lower;

    private int[] lowerRows;
    private final int[] lowerStarts;
    /** Where the entries of each column end that reach rows which no later column does; 0 until it is pruned. */
    private final int[] prunedEnds;

    private final IntList upperRows;
    private final int[] upperStarts;
    private boolean hasExchanged;

    LeftLookingSearch(Attempt attempt, Outline outline, int[] blockStarts, Reservation memory) {
        super(attempt, outline, blockStarts, memory);
        a = SparseStorage.of(attempt.problem().matrix());
        boolean complex = attempt.problem().type().complex();
        reached = new AscendingQueue(order);
        given = new Planes(order, complex);
        sums = new Planes(order, complex);
        lower = new Planes(capacity, complex);
        lowerRows = new int[capacity];
        lowerStarts = new int[order + 1];
        prunedEnds = new int[order];
        upperRows = new IntList(capacity);
        upperStarts = new int[order + 1];
    }

    @Override
    PivotSequence run() {
        for (int block = 0; done < order; done++) {
            block += done == blockStarts[block + 1] ? 1 : 0;
            load(columns.order()[done]);
            collect(substitute(blockStarts[block]));
            eliminate();
            prune(blockStarts[block]);
            hold(done, (long) lowerStarts[done + 1] + upperRows.size());
        }
        settle((long) lowerStarts[order] + upperRows.size());
        return new PivotSequence(
                rows.order(),
                columns.order(),
                blockStarts,
                lowerPattern(),
                TrianglePattern.of(upperStarts, upperRows.toArray()),
                new int[0],
                0);
    }

    private void load(int unknown) {
        double unit = attempt.scaling().columns()[unknown];
        double[] scales = attempt.scaling().rows();
        double[] imaginary = a.imaginary();
        for (int entry = a.columnStarts()[unknown], end = a.columnStarts()[unknown + 1]; entry < end; entry++) {
            int row = a.rowIndices()[entry];
            reached.add(rows.position()[row]);
            given.set(
                    row,
                    a.real()[entry] * scales[row] * unit,
                    imaginary == null ? 0 : imaginary[entry] * scales[row] * unit);
        }
    }

    /** Finds the column of U, and returns the first position that is reached below it. */
    private int substitute(int blockStart) {
        int at = reached.poll();
        for (; at < done; at = reached.poll()) {
            int row = rows.order()[at];
            upperRows.add(at);
            given.absorb(row, sums, row);
            if (at >= blockStart) {
                subtract(at, given.re[row], given.im(row));
            }
            given.set(row, 0, 0);
        }
        upperStarts[done + 1] = upperRows.size();
        return at;
    }

    private void subtract(int source, double re, double im) {
        int[] equations = lowerRows;
        int[] position = rows.position();
        int first = lowerStarts[source] + 1;
        int end = lowerStarts[source + 1];
        for (int entry = first, last = prunedEnds[source] > 0 ? prunedEnds[source] : end; entry < last; entry++) {
            reached.add(position[equations[entry]]);
        }
        if (sums.complex) {
            for (int entry = first; entry < end; entry++) {
                sums.subtract(equations[entry], lower, entry, re, im);
            }
        } else {
            double[] real = sums.re;
            double[] values = lower.re;
            for (int entry = first; entry < end; entry++) {
                real[equations[entry]] -= values[entry] * re;
            }
        }
    }

    /** A column that has gone into this one, and has its pivot's row, has no later row that this one lacks. */
    private void prune(int blockStart) {
        int[] position = rows.position();
        for (int k = upperStarts[done]; k < upperStarts[done + 1]; k++) {
            int source = upperRows.get(k);
            if (source >= blockStart && prunedEnds[source] == 0) {
                int end = 0;
                boolean hasPivotRow = false;
                for (int entry = lowerStarts[source] + 1; entry < lowerStarts[source + 1]; entry++) {
                    end = position[lowerRows[entry]] <= done ? entry + 1 : end;
                    hasPivotRow |= position[lowerRows[entry]] == done;
                }
                prunedEnds[source] = hasPivotRow ? end : 0;
            }
        }
    }

    /** Appends the candidates for the pivot. */
    private void collect(int first) {
        int size = lowerStarts[done];
        for (int at = first; at != AscendingQueue.NONE; at = reached.poll()) {
            if (size == lowerRows.length) {
                grow();
            }
            int row = rows.order()[at];
            lowerRows[size] = row;
            lower.set(size, given.re[row], given.im(row));
            lower.absorb(size++, sums, row);
            given.set(row, 0, 0);
        }
        lowerStarts[done + 1] = size;
    }

    private void grow() {
        int length = Footprint.requireIndexable(lowerRows.length * 3L / 2 + 1);
        Heap.admitArray(3 * (lower.bytes() + (long) Integer.BYTES * lowerRows.length) / 2, "the growing factor");
        lower.resize(length);
        lowerRows = Arrays.copyOf(lowerRows, length);
    }

    /** Takes the planned pivot if it passes, and otherwise the largest. */
    private void eliminate() {
        int first = lowerStarts[done];
        int end = lowerStarts[done + 1];
        if (first == end) {
            throw new PivotException(columns.order()[done]);
        }
        double largest = lower.largest(first, end);
        if (lowerRows[first] != rows.order()[done] || !(lower.abs(first) >= threshold * largest)) {
            int chosen = first;
            while (lower.abs(chosen) < largest) {
                chosen++;
            }
            exchange(first, chosen);
        }
        pivots.diagonal.set(done, lower.re[first], lower.im(first));
        if (!pivots.invert(done)) {
            throw new PivotException(columns.order()[done]);
        }
        pivots.divide(done, lower, first + 1, end);
    }

    private void exchange(int first, int chosen) {
        int row = lowerRows[chosen];
        double re = lower.re[chosen];
        double im = lower.im(chosen);
        lowerRows[chosen] = lowerRows[first];
        lower.set(chosen, lower.re[first], lower.im(first));
        lowerRows[first] = row;
        lower.set(first, re, im);
        rows.bring(row, done);
        hasExchanged = true;
    }

    private TrianglePattern lowerPattern() {
        int[] starts = new int[order + 1];
        int[] positions = new int[lowerStarts[order] - order];
        for (int column = 0; column < order; column++) {
            starts[column + 1] = renumber(column, positions, starts[column]);
        }
        return TrianglePattern.of(starts, positions);
    }

    /** Returns where the column ends. Only an exchange of rows can have put it out of order. */
    private int renumber(int column, int[] positions, int start) {
        int next = start;
        for (int entry = lowerStarts[column] + 1; entry < lowerStarts[column + 1]; entry++) {
            positions[next++] = rows.position()[lowerRows[entry]];
        }
        if (hasExchanged) {
            Arrays.sort(positions, start, next);
        }
        return next;
    }
}
