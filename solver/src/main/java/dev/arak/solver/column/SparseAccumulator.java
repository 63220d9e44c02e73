package dev.arak.solver.column;

import dev.arak.matrix.SparseMatrix;

/** One column, or one row, of what is left of the matrix after the pivots so far. It is computed when it is asked for. */
final class SparseAccumulator {
    static final int NONE = -1;

    /** By the matrix's own indices. */
    final Planes sums;

    final int[] indices;
    int count;

    /** The unknown or the equation whose line this is. */
    int own;

    /** The multiply-adds of all its loads. */
    long work;

    private final Source source;
    private final boolean[] present;

    /**
     * What the columns, or the rows, are made of.
     *
     * @param matrix has the lines as its columns
     * @param ownScales of the lines, and {@code scales} of their entries
     * @param spread has the lines of the earlier pivots
     * @param multipliers has how much of each of those goes into a line
     * @param position where each index stands in the order of elimination
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Source(
            SparseMatrix matrix,
            double[] ownScales,
            double[] scales,
            GrowingTriangle spread,
            GrowingTriangle multipliers,
            int[] position) {}

    SparseAccumulator(Source source) {
        this.source = source;
        int order = source.position().length;
        sums = new Planes(order, source.spread().values.complex);
        indices = new int[order];
        present = new boolean[order];
    }

    /** Computes the entries whose positions are in a range, with the operations of a refactorization in their order. */
    void load(int line, int from, int to) {
        own = line;
        for (; count > 0; count--) {
            present[indices[count - 1]] = false;
            sums.set(indices[count - 1], 0, 0);
        }
        GrowingTriangle multipliers = source.multipliers();
        for (int entry = multipliers.first[line]; entry != GrowingTriangle.END; entry = multipliers.next[entry]) {
            subtract(multipliers.pivots[entry], from, multipliers.values.re[entry], multipliers.values.im(entry));
        }
        SparseMatrix a = source.matrix();
        for (int entry = a.columnStart(line), end = a.columnStart(line + 1); entry < end; entry++) {
            int index = a.rowIndex(entry);
            if (source.position()[index] >= from && source.position()[index] < to) {
                include(index);
                double scale = source.scales()[index];
                sums.add(
                        index,
                        a.real(entry) * scale * source.ownScales()[line],
                        a.imaginary(entry) * scale * source.ownScales()[line]);
            }
        }
    }

    private void subtract(int pivot, int from, double re, double im) {
        GrowingTriangle spread = source.spread();
        int[] position = source.position();
        int[] spreadIndices = spread.indices;
        double[] real = sums.re;
        double[] values = spread.values.re;
        boolean complex = sums.complex;
        work += spread.starts[pivot + 1] - spread.starts[pivot];
        for (int entry = spread.starts[pivot], end = spread.starts[pivot + 1]; entry < end; entry++) {
            int index = spreadIndices[entry];
            if (position[index] >= from) {
                include(index);
                if (complex) {
                    sums.subtract(index, spread.values, entry, re, im);
                } else {
                    real[index] -= values[entry] * re;
                }
            }
        }
    }

    void include(int index) {
        if (!present[index]) {
            present[index] = true;
            indices[count++] = index;
        }
    }

    /** Gives both lines the entries of either, in one order. */
    void unite(SparseAccumulator other) {
        for (int k = 0; k < other.count; k++) {
            include(other.indices[k]);
        }
        for (int k = 0; k < count; k++) {
            other.include(indices[k]);
        }
        System.arraycopy(indices, 0, other.indices, 0, count);
    }

    /** The index of the largest entry before a position, but for two indices; {@link #NONE} if all those are zero. */
    int largest(int before, int skipped, int alsoSkipped) {
        int found = NONE;
        double most = 0;
        for (int k = 0; k < count; k++) {
            int index = indices[k];
            double abs = sums.abs(index);
            if (!(abs <= most) && index != skipped && index != alsoSkipped && source.position()[index] < before) {
                most = abs;
                found = index;
            }
        }
        return found;
    }

    int largest() {
        return largest(Integer.MAX_VALUE, NONE, NONE);
    }

    /** The largest modulus but for the entries of a pivot. */
    double largestBeside(int pivot, int partner) {
        return abs(largest(Integer.MAX_VALUE, pivot, partner));
    }

    double abs(int index) {
        return index == NONE ? 0 : sums.abs(index);
    }

    /** The first position of an entry after the given one, or the order if there is none. */
    int firstAfter(int position) {
        int first = indices.length;
        for (int k = 0; k < count; k++) {
            int at = source.position()[indices[k]];
            first = at > position ? Math.min(first, at) : first;
        }
        return first;
    }
}
