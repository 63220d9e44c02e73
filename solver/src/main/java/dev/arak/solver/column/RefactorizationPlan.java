package dev.arak.solver.column;

import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.matrix.SparseMatrix;
import dev.arak.scheduler.IntList;
import dev.arak.solver.engine.KnownPivots;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.symbolic.Permutations;

/**
 * How to compute the numbers of a pivot sequence with no search: where the matrix's entries go, and which earlier columns go
 * into each column. Neighbouring columns with the same rows go in together, as a run. Immutable.
 */
public final class RefactorizationPlan implements KnownPivots {
    private static final int WIDEST_RUN = 4;

    public final PivotSequence sequence;

    /** For each stored entry of the matrix, its place among the {@link FactorValues#values}. */
    final int[] places;

    /** The places of the entries that the order takes across the diagonal. */
    final int[] mirrored;

    /** Where the runs of each column begin. */
    final int[] runStarts;

    /** Of each run: its first column, its width of 1, 2 or 4, and how many entries at the end of each column it takes. */
    final int[] runColumns;

    final byte[] runWidths;
    final int[] runLengths;

    /** For LU, the first entry of each column of U that lies within its diagonal block. */
    final int[] withinBlock;

    /** For each column, 1 if a 2×2 pivot begins there and -1 if one ends; empty if there are none. */
    private final byte[] partner;

    private final Form form;
    private final NumberType type;

    public RefactorizationPlan(PivotSequence sequence, Problem problem) {
        this.sequence = sequence;
        form = problem.form();
        type = problem.type();
        int order = sequence.order();
        partner = new byte[sequence.pairs().length > 0 ? order : 0];
        for (int first : sequence.pairs()) {
            partner[first] = 1;
            partner[first + 1] = -1;
        }
        places = new int[problem.matrix().storedEntries()];
        mirrored = problem.isGeneral() ? placeWhole(problem.matrix()) : placeTriangle(problem);
        runStarts = new int[order + 1];
        withinBlock = new int[problem.isGeneral() ? order : 0];
        Runs runs = new Runs(problem.isGeneral());
        runColumns = runs.columns.toArray();
        runLengths = runs.lengths.toArray();
        runWidths = new byte[runColumns.length];
        for (int run = 0; run < runWidths.length; run++) {
            runWidths[run] = (byte) runs.widths.get(run);
        }
    }

    boolean suits(Problem problem) {
        return problem.form() == form && problem.type().equals(type);
    }

    boolean isInPair(int column) {
        return partner.length > 0 && partner[column] != 0;
    }

    boolean beginsPair(int column) {
        return partner[column] > 0;
    }

    private int[] placeWhole(SparseMatrix a) {
        int[] rowPosition = Permutations.inverse(sequence.rowOrder());
        int[] placeOfRow = new int[rowPosition.length];
        for (int column = 0; column < placeOfRow.length; column++) {
            spread(sequence.lower(), column, 0, placeOfRow);
            spread(sequence.upper(), column, sequence.lower().size(), placeOfRow);
            placeOfRow[column] = (int) sequence.entries() + column;
            int unknown = sequence.columnOrder()[column];
            for (int entry = a.columnStart(unknown), end = a.columnStart(unknown + 1); entry < end; entry++) {
                places[entry] = placeOfRow[rowPosition[a.rowIndex(entry)]];
            }
        }
        return new int[0];
    }

    private static void spread(TrianglePattern triangle, int column, int offset, int[] placeOfRow) {
        for (int entry = triangle.starts()[column], end = triangle.starts()[column + 1]; entry < end; entry++) {
            placeOfRow[triangle.rows()[entry]] = offset + entry;
        }
    }

    private int[] placeTriangle(Problem problem) {
        SparseMatrix a = problem.matrix();
        int[] position = Permutations.inverse(sequence.columnOrder());
        IntList crossed = new IntList();
        for (int unknown = 0; unknown < position.length; unknown++) {
            int column = position[unknown];
            for (int entry = a.columnStart(unknown), end = a.columnStart(unknown + 1); entry < end; entry++) {
                int row = position[a.rowIndex(entry)];
                places[entry] = row == column
                        ? (int) sequence.entries() + row
                        : sequence.lower().find(Math.max(row, column), Math.min(row, column));
                if (row < column && problem.type().complex()) {
                    crossed.add(places[entry]);
                }
            }
        }
        return crossed.toArray();
    }

    private final class Runs {
        final IntList columns = new IntList();
        final IntList widths = new IntList();
        final IntList lengths = new IntList();

        private final TrianglePattern lower = sequence.lower();

        /** How many columns from each on have the same rows. */
        private final int[] alike = new int[sequence.order()];

        Runs(boolean general) {
            for (int column = alike.length - 1; column >= 0; column--) {
                alike[column] = lower.continues(column) ? alike[column + 1] + 1 : 1;
            }
            if (general) {
                fromUpper();
            } else {
                fromRows();
            }
        }

        /** Adds a run and returns its width. What takes one of several alike columns takes the later ones too. */
        private int add(int source, int end) {
            int width = Integer.highestOneBit(Math.min(WIDEST_RUN, Math.min(alike[source], end - source)));
            columns.add(source);
            widths.add(width);
            return width;
        }

        private void fromUpper() {
            TrianglePattern upper = sequence.upper();
            for (int column = 0, block = 0; column < alike.length; column++) {
                block += column == sequence.blockStarts()[block + 1] ? 1 : 0;
                int entry = upper.starts()[column];
                int end = upper.starts()[column + 1];
                while (entry < end && upper.rows()[entry] < sequence.blockStarts()[block]) {
                    entry++;
                }
                withinBlock[column] = entry;
                while (entry < end) {
                    entry += add(upper.rows()[entry], column);
                    lengths.add(lower.count(upper.rows()[entry - 1]));
                }
                runStarts[column + 1] = columns.size();
            }
        }

        /** The columns of a 2×2 pivot do not go into each other. */
        private void fromRows() {
            int[] byRow = Permutations.sortedBy(lower.rows(), alike.length);
            for (int row = 0, at = 0; row < alike.length; row++) {
                int end = isInPair(row) && !beginsPair(row) ? row - 1 : row;
                for (int width; at < byRow.length && lower.rows()[byRow[at]] == row; at += width) {
                    int source = lower.columns()[byRow[at]];
                    width = 1;
                    if (source < end) {
                        width = add(source, end);
                        lengths.add(lower.starts()[source + 1] - byRow[at]);
                    }
                }
                runStarts[row + 1] = columns.size();
            }
        }
    }
}
