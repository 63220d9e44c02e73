package dev.arak.solver.triangular;

import dev.arak.kernels.Complex;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.scheduler.Runner;
import dev.arak.solver.column.AscendingQueue;
import dev.arak.solver.column.Planes;
import dev.arak.solver.memory.Heap;
import java.util.Objects;

/**
 * A substitution with a unit triangle for a sparse right-hand side, one unknown at a time. It holds what is still
 * owed to the unknowns that have been reached, and touches no others.
 */
public final class Frontier {
    private static final int STEPS_BETWEEN_LOOKS = 1 << 12;
    private static final int UNKNOWN = -1;

    private final int[] starts;
    private final int[] rows;
    private final Planes entries;

    /** An index's key in the queue is its distance from here: from the end in an upper triangle, whose last column is due first. */
    private final int origin;

    private final Planes owed;
    private final boolean[] reached;
    private final AscendingQueue queue;

    /** The least key, once it has been taken from the queue. */
    private int due = UNKNOWN;

    private int steps;

    /** The triangle's diagonal is not looked at. */
    public Frontier(SparseMatrix triangle, boolean lower, boolean complex) {
        SparseStorage storage = SparseStorage.of(triangle);
        starts = storage.columnStarts();
        rows = storage.rowIndices();
        entries = new Planes(storage.real(), Objects.requireNonNullElse(storage.imaginary(), new double[0]));
        origin = lower ? 0 : triangle.rows() - 1;
        Heap.admit((2L * Double.BYTES + 2) * triangle.rows(), "a sparse solve");
        owed = new Planes(triangle.rows(), complex);
        reached = new boolean[triangle.rows()];
        queue = new AscendingQueue(triangle.rows());
    }

    /** Adds to the right-hand side, which must be whole before anything is asked. */
    public void add(int index, double re, double im) {
        owed.add(index, re, im);
        reached[index] = true;
        queue.add(Math.abs(origin - index));
    }

    public boolean isEmpty() {
        if (due == UNKNOWN) {
            int least = queue.poll();
            due = least == AscendingQueue.NONE ? UNKNOWN : least;
        }
        return due == UNKNOWN;
    }

    /** The unknown that is due, of a frontier that has said that it is not empty. */
    public int next() {
        return Math.abs(origin - due);
    }

    /** The operations of the next step. */
    public int cost() {
        return 1 + starts[next() + 1] - starts[next()];
    }

    /** What is owed to an unknown. For the one that is due, this is its value. */
    public Complex at(int index) {
        return new Complex(re(index), im(index));
    }

    public double re(int index) {
        return owed.re[index];
    }

    public double im(int index) {
        return owed.im(index);
    }

    public boolean holds(int index) {
        return reached[index];
    }

    /** Eliminates the unknown that is due. */
    public void step() {
        if (++steps % STEPS_BETWEEN_LOOKS == 0) {
            Runner.checkCancelled();
        }
        int column = next();
        double re = re(column);
        double im = im(column);
        forget();
        for (int entry = starts[column], end = re == 0 && im == 0 ? 0 : starts[column + 1]; entry < end; entry++) {
            if (rows[entry] != column) {
                double timesRe = entries.re[entry];
                double timesIm = entries.im(entry);
                add(rows[entry], timesIm * im - timesRe * re, -timesRe * im - timesIm * re);
            }
        }
    }

    public void clear() {
        while (!isEmpty()) {
            forget();
        }
    }

    private void forget() {
        owed.set(next(), 0, 0);
        reached[next()] = false;
        due = UNKNOWN;
    }
}
