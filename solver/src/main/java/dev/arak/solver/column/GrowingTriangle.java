package dev.arak.solver.column;

import dev.arak.solver.memory.Heap;
import java.util.Arrays;

/**
 * The columns of L, or the rows of U, as a search finds them. Their entries have the matrix's own indices, and are
 * also linked across, by index and in the order of the pivots.
 */
final class GrowingTriangle {
    static final int END = -1;

    final Planes values;
    final int[] starts;
    final int[] first;
    final int[] last;
    int[] indices;
    int[] pivots;
    int[] next;
    int size;

    GrowingTriangle(int order, int capacity, boolean complex) {
        values = new Planes(capacity, complex);
        starts = new int[order + 1];
        first = new int[order];
        last = new int[order];
        indices = new int[capacity];
        pivots = new int[capacity];
        next = new int[capacity];
        Arrays.fill(first, END);
        Arrays.fill(last, END);
    }

    /** Appends a pivot's line, without the entries of the pivot itself. */
    void append(int pivot, SparseAccumulator line, int skipped, int alsoSkipped, int sign) {
        makeRoom(line.count);
        for (int k = 0; k < line.count; k++) {
            int index = line.indices[k];
            if (index != skipped && index != alsoSkipped) {
                append(pivot, index, line.sums.re[index], sign * line.sums.im(index));
            }
        }
        starts[pivot + 1] = size;
    }

    private void append(int pivot, int index, double re, double im) {
        indices[size] = index;
        pivots[size] = pivot;
        next[size] = END;
        values.set(size, re, im);
        if (first[index] == END) {
            first[index] = size;
        } else {
            next[last[index]] = size;
        }
        last[index] = size++;
    }

    private void makeRoom(int more) {
        if (more > indices.length - size) {
            int capacity = Footprint.requireIndexable((long) size + more + size / 2);
            Heap.admitArray(
                    (long) capacity * (3 * Integer.BYTES + Double.BYTES * (values.complex ? 2 : 1)),
                    "the growing factor");
            values.resize(capacity);
            indices = Arrays.copyOf(indices, capacity);
            pivots = Arrays.copyOf(pivots, capacity);
            next = Arrays.copyOf(next, capacity);
        }
    }
}
