package dev.arak.ordering.matching;

import static dev.arak.ordering.matching.Assignment.FREE;
import static dev.arak.ordering.matching.Assignment.TIGHT;

import dev.arak.ordering.support.Cancellation;
import java.util.Arrays;

/**
 * Completes an {@link Assignment}: Dijkstra's search over the slacks finds the cheapest augmenting path from each
 * unmatched column, and the distances update the duals so that the path is tight.
 *
 * <p>A search that finds no free row has found a <i>dead end</i>: rows whose columns have no entries in other rows.
 * No later path can leave it, so later searches skip it, and singular matrices cost no more than others.
 *
 * <p>When searches grow long they cover the same ground again and again. A <i>sweep</i> from all unmatched columns at
 * once then makes a path to every free row tight, for {@link TightPaths} to take in bulk.
 */
final class ShortestPaths {
    private static final double UNREACHED = Double.POSITIVE_INFINITY;
    private static final double DEAD = Double.NEGATIVE_INFINITY;
    /** A sweep comes when the searches since the last have scanned this many columns for each that there is. */
    private static final long SWEEP_PERIOD = 3;

    private final Assignment assignment;
    private final Cancellation cancellation;
    private final double[] distance;
    /** The column from which each row was reached. */
    private final int[] parent;

    private final RowHeap heap;
    /** The rows of the dead ends so far, and after them the rows that this search has reached. */
    private final int[] reached;

    private int reachedEnd;
    /** Rows as near as the one being scanned. They bypass the heap, and are scanned breadth first. */
    private final int[] ties;

    private int tiesEnd;
    /** Where each dead end starts in {@link #reached}, and last where they all end. */
    private final int[] deadEndStarts;

    private int deadEnds;
    private int nearestFreeRow;
    private double shortest;
    private boolean sweeping;
    private long scansSinceSweep;
    private int sweeps;

    ShortestPaths(Assignment assignment, Cancellation cancellation) {
        this.assignment = assignment;
        this.cancellation = cancellation;
        distance = new double[assignment.size];
        Arrays.fill(distance, UNREACHED);
        parent = new int[assignment.size];
        heap = new RowHeap(distance);
        reached = new int[assignment.size];
        ties = new int[assignment.size];
        deadEndStarts = new int[assignment.size + 1];
    }

    void augmentAll() {
        TightPaths tightPaths = new TightPaths(assignment, cancellation);
        tightPaths.matchGreedily();
        tightPaths.augmentAll();
        for (int column = 0; column < assignment.size; column++) {
            if (scansSinceSweep > SWEEP_PERIOD * assignment.size) {
                sweep(column);
                tightPaths.augmentAll();
                scansSinceSweep = 0;
            }
            if (assignment.rowOf[column] == FREE) {
                search(column);
                if (nearestFreeRow == FREE) {
                    recordDeadEnd();
                } else {
                    assignment.columnDual[column] += shortest;
                    updateDuals(shortest);
                    flip();
                }
            }
        }
        if (deadEnds > 0) {
            repairDeadEnds();
        }
    }

    int sweeps() {
        return sweeps;
    }

    private void search(int origin) {
        begin(false);
        scan(origin, 0);
        settle();
    }

    /** The unmatched columns before {@code first} lead only into dead ends. */
    private void sweep(int first) {
        sweeps++;
        begin(true);
        for (int column = first; column < assignment.size; column++) {
            if (assignment.rowOf[column] == FREE) {
                scan(column, 0);
            }
        }
        settle();
        double radius = 0;
        for (int k = deadEndStarts[deadEnds]; k < reachedEnd; k++) {
            radius = assignment.columnOf[reached[k]] == FREE ? Math.max(radius, distance[reached[k]]) : radius;
        }
        for (int column = first; column < assignment.size; column++) {
            assignment.columnDual[column] += assignment.rowOf[column] == FREE ? radius : 0;
        }
        updateDuals(radius);
    }

    private void begin(boolean sweep) {
        sweeping = sweep;
        nearestFreeRow = FREE;
        shortest = UNREACHED;
        tiesEnd = 0;
    }

    private void settle() {
        for (int step = 0, nextTie = 0; nextTie < tiesEnd || !heap.isEmpty(); step++) {
            cancellation.checkAt(step);
            int row = nextTie < tiesEnd ? ties[nextTie++] : heap.poll();
            if (distance[row] >= shortest) {
                break;
            }
            if (assignment.columnOf[row] != FREE) {
                scan(assignment.columnOf[row], distance[row]);
                scansSinceSweep++;
            }
        }
        heap.clear();
    }

    private void scan(int column, double base) {
        int[] rows = assignment.rows;
        double[] costs = assignment.costs;
        double[] rowDual = assignment.rowDual;
        double columnDual = assignment.columnDual[column];
        for (int p = assignment.starts[column], end = assignment.starts[column + 1]; p < end; p++) {
            int row = rows[p];
            double slack = costs[p] - columnDual - rowDual[row];
            double length = slack <= TIGHT ? base : base + slack;
            if (length < shortest && length < distance[row]) {
                reach(row, column, length, length == base);
            }
        }
    }

    private void reach(int row, int column, double length, boolean isTie) {
        parent[row] = column;
        if (assignment.columnOf[row] == FREE && !sweeping) {
            nearestFreeRow = row;
            shortest = length;
            return;
        }
        boolean isNew = distance[row] == UNREACHED;
        distance[row] = length;
        if (isNew) {
            reached[reachedEnd++] = row;
        }
        if (isNew && isTie) {
            ties[tiesEnd++] = row;
        } else {
            heap.offer(row);
        }
    }

    private void updateDuals(double radius) {
        while (reachedEnd > deadEndStarts[deadEnds]) {
            int row = reached[--reachedEnd];
            shift(row, Math.max(0, radius - distance[row]));
            distance[row] = UNREACHED;
        }
    }

    /** Adds to the slacks in a row and takes from those in its matched column, which keeps their own entry tight. */
    private void shift(int row, double amount) {
        assignment.rowDual[row] -= amount;
        if (assignment.columnOf[row] != FREE) {
            assignment.columnDual[assignment.columnOf[row]] += amount;
        }
    }

    private void flip() {
        for (int row = nearestFreeRow; row != FREE; ) {
            int released = assignment.rowOf[parent[row]];
            assignment.match(row, parent[row]);
            row = released;
        }
    }

    private void recordDeadEnd() {
        for (int k = deadEndStarts[deadEnds]; k < reachedEnd; k++) {
            distance[reached[k]] = DEAD;
        }
        if (reachedEnd > deadEndStarts[deadEnds]) {
            deadEndStarts[++deadEnds] = reachedEnd;
        }
    }

    /**
     * Skipping a dead end lets the slacks of entries that lead into it turn negative. Shifting it as a whole cures them
     * and affects only earlier dead ends, so they are repaired from the last to the first.
     */
    private void repairDeadEnds() {
        double[] deficit = new double[assignment.size];
        for (int row = 0; row < assignment.size; row++) {
            if (distance[row] != DEAD && assignment.columnOf[row] != FREE) {
                noteDeficits(assignment.columnOf[row], deficit);
            }
        }
        for (int deadEnd = deadEnds - 1; deadEnd >= 0; deadEnd--) {
            int from = deadEndStarts[deadEnd];
            int to = deadEndStarts[deadEnd + 1];
            double worst = 0;
            for (int k = from; k < to; k++) {
                worst = Math.max(worst, deficit[reached[k]]);
            }
            for (int k = from; k < to; k++) {
                shift(reached[k], worst);
                noteDeficits(assignment.columnOf[reached[k]], deficit);
            }
        }
    }

    private void noteDeficits(int column, double[] deficit) {
        for (int p = assignment.starts[column]; p < assignment.starts[column + 1]; p++) {
            deficit[assignment.rows[p]] = Math.max(deficit[assignment.rows[p]], -assignment.slack(p, column));
        }
    }
}
