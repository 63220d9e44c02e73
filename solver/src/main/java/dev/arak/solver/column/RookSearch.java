package dev.arak.solver.column;

import dev.arak.matrix.SparseMatrix;
import dev.arak.scheduler.IntList;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.memory.Reservation;
import dev.arak.solver.symbolic.Patterns;

/** Rook pivoting within each diagonal block. The planned pivot is kept whenever it passes. */
final class RookSearch extends CroutSearch {
    private final SparseMatrix a;
    private final SparseAccumulator column;
    private final SparseAccumulator row;

    RookSearch(Attempt attempt, Outline outline, int[] blockStarts, Reservation memory) {
        super(attempt, outline, blockStarts, memory);
        a = attempt.problem().matrix();

        column = newColumn(a);
        row = new SparseAccumulator(new SparseAccumulator.Source(
                Patterns.transposed(a),
                attempt.scaling().rows(),
                attempt.scaling().columns(),
                upper,
                lower,
                columns.position()));
    }

    @Override
    PivotSequence run() {
        for (int block = 1; block < blockStarts.length; block++) {
            for (; done < blockStarts[block]; done++) {
                choose(blockStarts[block]);
                rows.bring(row.own, done);
                columns.bring(column.own, done);
                eliminate(column, row.own);
                upper.append(done, row, column.own, column.own, 1);
                account(done, 0);
            }
        }
        return new PivotSequence(
                rows.order(), columns.order(), blockStarts, lowerPattern(new int[0]), upperPattern(), new int[0], 0);
    }

    /** Loads the column and the row of the next pivot. Each move of the rook is to a larger entry, so the moves end. */
    private void choose(int end) {
        column.load(columns.order()[done], done, end);
        int planned = rows.order()[done];
        int largest = column.largest();
        row.load(
                largest == SparseAccumulator.NONE || column.abs(planned) >= threshold * column.abs(largest)
                        ? planned
                        : largest,
                done,
                end);
        while (row.abs(column.own) < threshold * row.abs(row.largest())) {
            column.load(row.largest(), done, end);
            row.load(column.largest(), done, end);
        }
    }

    private TrianglePattern upperPattern() {
        int[] starts = new int[order + 1];
        IntList found = new IntList();
        for (int at = 0, block = 0; at < order; at++) {
            block += at == blockStarts[block + 1] ? 1 : 0;
            int unknown = columns.order()[at];
            for (int entry = a.columnStart(unknown); block > 0 && entry < a.columnStart(unknown + 1); entry++) {
                int position = rows.position()[a.rowIndex(entry)];
                if (position < blockStarts[block]) {
                    found.add(position);
                }
            }
            found.sort(starts[at], found.size());
            for (int entry = upper.first[unknown]; entry != GrowingTriangle.END; entry = upper.next[entry]) {
                found.add(upper.pivots[entry]);
            }
            starts[at + 1] = found.size();
        }
        return TrianglePattern.of(starts, found.toArray());
    }
}
