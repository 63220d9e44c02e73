package dev.arak.ordering.matching;

import dev.arak.threads.Workers;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * The assignment problem with costs −log |a(i, j)|, and a partial solution with its duals. The slack of an entry, its
 * cost less the duals of its row and column, is never negative. A matched entry is <i>tight</i>: its slack is zero.
 */
final class Assignment {
    static final int FREE = -1;
    /** Slacks below this are rounding errors. */
    static final double TIGHT = 1e-13;

    private static final double ABSENT = Double.POSITIVE_INFINITY;
    private static final int STEPS_OF_A_LOGARITHM = 4;

    final int size;
    final int[] starts;
    final int[] rows;
    final int[] rowOf;
    final int[] columnOf;
    final double[] rowDual;
    final double[] columnDual;
    final double[] costs;
    private final Workers workers;

    /** Starts with nothing matched, and with duals that make an entry tight in every row and column that has one. */
    Assignment(int size, int[] starts, int[] rows, IntToDoubleFunction magnitudes, Workers workers) {
        this.workers = workers;
        this.size = size;
        this.starts = starts;
        this.rows = rows;
        rowOf = new int[size];
        Arrays.fill(rowOf, FREE);
        columnOf = rowOf.clone();
        rowDual = new double[size];
        columnDual = new double[size];
        costs = new double[starts[size]];
        workers.each((long) STEPS_OF_A_LOGARITHM * costs.length, costs.length, (from, to) -> {
            for (int p = from; p < to; p++) {
                double magnitude = magnitudes.applyAsDouble(p);
                costs[p] = magnitude > 0 ? -Math.log(Math.min(magnitude, Double.MAX_VALUE)) : ABSENT;
            }
        });
        tightenUnmatched();
    }

    /** The slack of entry p, which lies in this column; infinite if the entry is zero. */
    double slack(int p, int column) {
        return costs[p] - columnDual[column] - rowDual[rows[p]];
    }

    void match(int row, int column) {
        rowOf[column] = row;
        columnOf[row] = column;
    }

    /** Gives each unmatched column, and then each unmatched row, the greatest dual that its entries allow. */
    void tightenUnmatched() {
        if (isComplete()) {
            return;
        }
        workers.each(costs.length, size, this::tightenColumns);
        double[] leastInRow = new double[size];
        Arrays.fill(leastInRow, ABSENT);
        for (int column = 0; column < size; column++) {
            for (int p = starts[column]; p < starts[column + 1]; p++) {
                if (columnOf[rows[p]] == FREE) {
                    leastInRow[rows[p]] = Math.min(leastInRow[rows[p]], slack(p, column));
                }
            }
        }
        for (int row = 0; row < size; row++) {
            rowDual[row] += leastInRow[row] == ABSENT ? 0 : leastInRow[row];
        }
    }

    private boolean isComplete() {
        int column = 0;
        while (column < size && rowOf[column] != FREE) {
            column++;
        }
        return column == size;
    }

    private void tightenColumns(int from, int to) {
        for (int column = from; column < to; column++) {
            if (rowOf[column] == FREE) {
                double least = ABSENT;
                for (int p = starts[column]; p < starts[column + 1]; p++) {
                    least = slack(p, column) < least ? slack(p, column) : least;
                }
                columnDual[column] += least == ABSENT ? 0 : least;
            }
        }
    }

    double[] diagonalSlacks() {
        double[] slacks = new double[size];
        workers.each(costs.length, size, (from, to) -> {
            for (int column = from; column < to; column++) {
                slacks[column] = diagonalSlack(column);
            }
        });
        return slacks;
    }

    double diagonalSlack(int column) {
        double least = ABSENT;
        for (int p = starts[column]; p < starts[column + 1]; p++) {
            if (rows[p] == column) {
                least = Math.min(least, slack(p, column));
            }
        }
        return least;
    }

    /** Replaces each cycle of the matching whose diagonal entries are all tight by them, which keeps the product. */
    void preferDiagonal() {
        boolean[] visited = new boolean[size];
        for (int first = 0; first < size; first++) {
            if (visited[first] || rowOf[first] == first) {
                continue;
            }
            int column = first;
            while (column != FREE && !visited[column] && diagonalSlack(column) <= TIGHT) {
                visited[column] = true;
                column = rowOf[column];
            }
            if (column == first && visited[first]) {
                while (rowOf[column] != column) {
                    int next = rowOf[column];
                    match(column, column);
                    column = next;
                }
            }
        }
    }
}
