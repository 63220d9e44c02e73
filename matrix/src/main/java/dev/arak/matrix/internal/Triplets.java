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
    private static final int BELIEVED_AFTER = 16;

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

        private void append(Chunk other) {
            System.arraycopy(other.taggedRows, 0, taggedRows, size, other.size);
            System.arraycopy(other.columns, 0, columns, size, other.size);
            System.arraycopy(other.real, 0, real, size, other.size);
            if (other.imaginary != null) {
                imaginary = imaginary != null ? imaginary : new double[real.length];
                System.arraycopy(other.imaginary, 0, imaginary, size, other.size);
            }
            size += other.size;
        }

        /** Whether it is full, and in the order of compressed columns with no duplicate. */
        boolean isCompressed() {
            long before = -1;
            for (int at = 0; at < size; at++) {
                long position = (long) columns[at] << Integer.SIZE | untagged(taggedRows[at]);
                if (position <= before) {
                    return false;
                }
                before = position;
            }
            return size == real.length;
        }
    }

    private final List<Chunk> chunks = new ArrayList<>();
    private Chunk last = new Chunk(0);
    private int size;
    private boolean complex;

    /** How many there will be, if that has been said. */
    private int expected;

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

    void expect(int triplets) {
        expected = triplets;
    }

    /** A file's header may lie, so room for all that it declares is made only once a part has come. That is then the only chunk. */
    private void grow() {
        Limits.entryCount(size + 1L, "the matrix");
        if (size < expected && size >= expected / BELIEVED_AFTER) {
            last = new Chunk(expected);
            chunks.forEach(last::append);
            chunks.clear();
            chunks.add(last);
            return;
        }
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
