package dev.arak.solver.sparse;

import dev.arak.matrix.access.SparseStorage;
import dev.arak.matrix.internal.Limits;
import dev.arak.solver.column.Planes;
import dev.arak.solver.memory.Heap;
import java.util.Arrays;

/** The nonzeros of some columns, end to end. */
final class SparseColumns {
    int size;
    private int[] rows = {};
    private final Planes values;

    SparseColumns(boolean complex) {
        values = new Planes(0, complex);
    }

    void reserve(int more) {
        if (more > rows.length - size) {
            int needed = Limits.entryCount((long) size + more, "the solution");
            int length = (int) Math.min(Limits.MAX_SIZE, Math.max(needed, 2L * size));
            Heap.admitArray(bytes(length, values.complex), "the solution");
            rows = Arrays.copyOf(rows, length);
            values.resize(length);
        }
    }

    static long bytes(int entries, boolean complex) {
        return (long) entries * (Integer.BYTES + Double.BYTES * (complex ? 2 : 1));
    }

    void add(int row, double re, double im) {
        if (re != 0 || im != 0) {
            rows[size] = row;
            values.set(size++, re, im);
        }
    }

    void copy(int from, int count, SparseStorage into, int at) {
        System.arraycopy(rows, from, into.rowIndices(), at, count);
        System.arraycopy(values.re, from, into.real(), at, count);
        double[] imaginary = into.imaginary();
        for (int k = 0; imaginary != null && k < count; k++) {
            imaginary[at + k] = values.im(from + k);
        }
    }
}
