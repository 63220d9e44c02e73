package dev.arak.solver.triangular;

import dev.arak.kernels.Complex;
import dev.arak.matrix.SparseMatrix;
import dev.arak.scheduler.Runner;
import dev.arak.solver.column.Planes;
import dev.arak.solver.memory.Heap;

/**
 * A substitution with a unit triangle for a sparse right-hand side, one unknown at a time. It holds what is still
 * owed to the unknowns that have been reached, and touches no others.
 */
public final class Frontier {
    private static final int STEPS_BETWEEN_LOOKS = 1 << 12;

    private final SparseMatrix triangle;

    /** Turns an index into its key and back: 0 for a lower triangle, and -1 for an upper one, whose last column is due first. */
    private final int flip;

    private final Planes owed;
    private final boolean[] reached;

    /** A binary heap of the keys. */
    private final int[] keys;

    private int size;
    private int steps;

    /** The triangle's diagonal is not looked at. */
    public Frontier(SparseMatrix triangle, boolean lower, boolean complex) {
        this.triangle = triangle;
        flip = lower ? 0 : -1;
        Heap.admit((2L * Double.BYTES + Integer.BYTES + 1) * triangle.rows(), "a sparse solve");
        owed = new Planes(triangle.rows(), complex);
        reached = new boolean[triangle.rows()];
        keys = new int[triangle.rows()];
    }

    /** Adds to the right-hand side. */
    public void add(int index, double re, double im) {
        owed.add(index, re, im);
        if (!reached[index]) {
            reached[index] = true;
            int at = size++;
            for (; at > 0 && keys[(at - 1) / 2] > (index ^ flip); at = (at - 1) / 2) {
                keys[at] = keys[(at - 1) / 2];
            }
            keys[at] = index ^ flip;
        }
    }

    public boolean isEmpty() {
        return size == 0;
    }

    /** The unknown that is due. */
    public int next() {
        return keys[0] ^ flip;
    }

    /** The operations of the next step. */
    public int cost() {
        return 1 + triangle.columnStart(next() + 1) - triangle.columnStart(next());
    }

    /** What is owed to an unknown. For the one that is due, this is its value. */
    public Complex at(int index) {
        return new Complex(owed.re[index], owed.im(index));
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
        double re = owed.re[column];
        double im = owed.im(column);
        forget(column);
        sink(keys[--size]);
        if (re == 0 && im == 0) {
            return;
        }
        for (int entry = triangle.columnStart(column), end = triangle.columnStart(column + 1); entry < end; entry++) {
            if (triangle.rowIndex(entry) != column) {
                double timesRe = triangle.real(entry);
                double timesIm = triangle.imaginary(entry);
                add(triangle.rowIndex(entry), timesIm * im - timesRe * re, -timesRe * im - timesIm * re);
            }
        }
    }

    /** Puts a key in the place of the least. */
    private void sink(int key) {
        int at = 0;
        while (at < size / 2) {
            int child = 2 * at + 1;
            child += child + 1 < size && keys[child + 1] < keys[child] ? 1 : 0;
            if (keys[child] > key) {
                break;
            }
            keys[at] = keys[child];
            at = child;
        }
        keys[at] = key;
    }

    public void clear() {
        while (size > 0) {
            forget(keys[--size] ^ flip);
        }
    }

    private void forget(int index) {
        owed.set(index, 0, 0);
        reached[index] = false;
    }
}
