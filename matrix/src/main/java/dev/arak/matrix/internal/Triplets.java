package dev.arak.matrix.internal;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A list of (row, column, value) that grows by whole chunks, so that nothing is copied and little is left unused.
 *
 * <p>An entry that was mirrored from the upper triangle into the lower one has its row <em>tagged</em> as {@code ~row}.
 */
public final class Triplets {
    private static final int FIRST_CHUNK = 16;
    private static final int LARGEST_CHUNK = 1 << 15;

    /** A run of consecutive triplets. */
    static final class Chunk {
        final int[] taggedRows;
        final int[] columns;
        final double[] real;
        double @Nullable [] imaginary;
        int size;

        private Chunk(int capacity) {
            taggedRows = new int[capacity];
            columns = new int[capacity];
            real = new double[capacity];
        }
    }

    private final List<Chunk> chunks = new ArrayList<>();
    private Chunk last = new Chunk(0);
    private int size;
    private boolean complex;

    public static int untagged(int taggedRow) {
        return taggedRow < 0 ? ~taggedRow : taggedRow;
    }

    public void add(int taggedRow, int column, double real, double imaginary) {
        if (last.size == last.real.length) {
            grow();
        }
        Chunk chunk = last;
        int at = chunk.size++;
        chunk.taggedRows[at] = taggedRow;
        chunk.columns[at] = column;
        chunk.real[at] = real;
        if (complex) {
            if (chunk.imaginary == null) {
                chunk.imaginary = new double[chunk.real.length];
            }
            chunk.imaginary[at] = imaginary;
        }
        size++;
    }

    private void grow() {
        Limits.entryCount(size + 1L, "the matrix");
        int capacity = Math.min(Math.max(size, FIRST_CHUNK), LARGEST_CHUNK);
        last = new Chunk(Math.min(capacity, Limits.MAX_SIZE - size));
        chunks.add(last);
    }

    /** Keeps imaginary parts from now on; the earlier ones are zero. */
    void makeComplex() {
        complex = true;
    }

    boolean isComplex() {
        return complex;
    }

    int size() {
        return size;
    }

    List<Chunk> chunks() {
        return chunks;
    }

    /** The place in the whole list of the triplet that has {@code rank} others of its column before it. */
    int ordinal(int column, int rank) {
        int ordinal = 0;
        int seen = 0;
        for (Chunk chunk : chunks) {
            for (int at = 0; at < chunk.size; at++, ordinal++) {
                if (chunk.columns[at] == column && seen++ == rank) {
                    return ordinal;
                }
            }
        }
        throw new IndexOutOfBoundsException(rank);
    }
}
