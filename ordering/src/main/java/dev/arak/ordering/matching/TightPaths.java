package dev.arak.ordering.matching;

import static dev.arak.ordering.matching.Assignment.FREE;
import static dev.arak.ordering.matching.Assignment.TIGHT;

import dev.arak.ordering.support.Cancellation;

/**
 * Augments an {@link Assignment} along tight entries alone, which needs no heap and changes no dual. The depth-first
 * searches of a phase share their marks (Pothen and Fan), so a phase takes linear time however many values are equal.
 */
final class TightPaths {
    private final Assignment assignment;
    private final Cancellation cancellation;
    /** The last phase that visited each row. */
    private final int[] visitedIn;
    /** The columns of the current path. */
    private final int[] path;
    /** For each of them, how many of its entries were tried. */
    private final int[] tried;

    private int phase;

    TightPaths(Assignment assignment, Cancellation cancellation) {
        this.assignment = assignment;
        this.cancellation = cancellation;
        visitedIn = new int[assignment.size];
        path = new int[assignment.size];
        tried = new int[assignment.size];
    }

    /** The greedy start, with the diagonal first. */
    void matchGreedily() {
        double[] slacks = assignment.diagonalSlacks();
        for (int column = 0; column < assignment.size; column++) {
            if (slacks[column] <= TIGHT) {
                assignment.match(column, column);
            }
        }
        for (int column = 0; column < assignment.size; column++) {
            int row = assignment.rowOf[column] == FREE ? freeRow(column) : FREE;
            if (row != FREE) {
                assignment.match(row, column);
            }
        }
    }

    void augmentAll() {
        boolean augmented = true;
        while (augmented) {
            augmented = runPhase();
        }
    }

    private boolean runPhase() {
        phase++;
        boolean augmented = false;
        for (int column = 0; column < assignment.size; column++) {
            if (assignment.rowOf[column] == FREE) {
                augmented |= search(column);
            }
        }
        return augmented;
    }

    private boolean search(int origin) {
        path[0] = origin;
        tried[0] = 0;
        for (int depth = 0, step = 0; depth >= 0; step++) {
            cancellation.checkAt(step);
            int row = tried[depth] == 0 ? freeRow(path[depth]) : FREE;
            if (row != FREE) {
                flip(depth, row);
                return true;
            }
            row = nextRow(depth);
            if (row == FREE) {
                depth--;
            } else {
                visitedIn[row] = phase;
                path[++depth] = assignment.columnOf[row];
                tried[depth] = 0;
            }
        }
        return false;
    }

    private int freeRow(int column) {
        for (int p = assignment.starts[column]; p < assignment.starts[column + 1]; p++) {
            if (assignment.columnOf[assignment.rows[p]] == FREE && assignment.slack(p, column) <= TIGHT) {
                return assignment.rows[p];
            }
        }
        return FREE;
    }

    /** Phases scan the columns in alternate directions, so that they do not all lose their way in the same place. */
    private int nextRow(int depth) {
        int column = path[depth];
        int first = assignment.starts[column];
        int last = assignment.starts[column + 1] - 1;
        while (tried[depth] <= last - first) {
            int p = phase % 2 == 1 ? first + tried[depth] : last - tried[depth];
            tried[depth]++;
            if (visitedIn[assignment.rows[p]] != phase && assignment.slack(p, column) <= TIGHT) {
                return assignment.rows[p];
            }
        }
        return FREE;
    }

    private void flip(int depth, int freeRow) {
        for (int k = depth, row = freeRow; k >= 0; k--) {
            int released = assignment.rowOf[path[k]];
            assignment.match(row, path[k]);
            row = released;
        }
    }
}
