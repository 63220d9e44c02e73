package dev.arak.matrix.internal;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Triplets to compressed columns: a stable counting sort by column, then each column is put in order in place. */
public final class Assembly {
    private final Triplets triplets;
    private final int[] starts;
    private final int[] rows;
    private final double[] real;
    private final double @Nullable [] imaginary;

    /** The entries before this one are final. */
    private int size;

    // Scratch for one column.
    private long[] keys = {};
    private int[] givenRows = {};
    private double[] givenReal = {};
    private double[] givenImaginary = {};

    private Assembly(int columns, Triplets triplets) {
        this.triplets = triplets;
        starts = new int[columns + 1];
        rows = new int[triplets.size()];
        real = new double[triplets.size()];
        imaginary = triplets.isComplex() ? new double[triplets.size()] : null;
    }

    public static SparseArrays assemble(int rows, int columns, Mirror symmetry, Triplets triplets) {
        List<Triplets.Chunk> chunks = triplets.chunks();
        if (chunks.size() == 1
                && chunks.get(0).isCompressed()
                && triplets.isComplex() == (chunks.get(0).imaginary != null)) {
            return adopt(rows, columns, symmetry, chunks.get(0));
        }
        var assembly = new Assembly(columns, triplets);
        assembly.distribute();
        assembly.orderColumns();
        return assembly.toMatrix(rows, symmetry);
    }

    /** Most files are in this order, and their matrix then takes the very arrays. */
    private static SparseArrays adopt(int rows, int columns, Mirror symmetry, Triplets.Chunk all) {
        int[] starts = new int[columns + 1];
        for (int at = 0; at < all.size; at++) {
            starts[all.columns[at] + 1] = at + 1;
            all.taggedRows[at] = Triplets.untagged(all.taggedRows[at]);
        }
        for (int column = 0; column < columns; column++) {
            starts[column + 1] = Math.max(starts[column], starts[column + 1]);
        }
        return new SparseArrays(rows, symmetry, starts, all.taggedRows, all.real, all.imaginary);
    }

    /** Groups the triplets by column. {@code starts[j]} serves as a cursor and is left at the <em>end</em> of column j. */
    private void distribute() {
        for (Triplets.Chunk chunk : triplets.chunks()) {
            count(chunk);
        }
        for (int column = 1; column < starts.length; column++) {
            starts[column] += starts[column - 1];
        }
        for (Triplets.Chunk chunk : triplets.chunks()) {
            scatter(chunk);
        }
    }

    private void count(Triplets.Chunk chunk) {
        for (int at = 0; at < chunk.size; at++) {
            starts[chunk.columns[at] + 1]++;
        }
    }

    private void scatter(Triplets.Chunk chunk) {
        for (int at = 0; at < chunk.size; at++) {
            int entry = starts[chunk.columns[at]]++;
            rows[entry] = chunk.taggedRows[at];
            real[entry] = chunk.real[at];
            if (imaginary != null && chunk.imaginary != null) {
                imaginary[entry] = chunk.imaginary[at];
            }
        }
    }

    private void orderColumns() {
        int from = 0;
        for (int column = 0; column < starts.length; column++) {
            int to = starts[column];
            starts[column] = size;
            if (size == from && untagIfIncreasing(from, to)) {
                size = to;
            } else {
                sortAndSum(column, from, to - from);
            }
            from = to;
        }
    }

    /** Removes the tags if the rows strictly increase, and otherwise changes nothing. */
    private boolean untagIfIncreasing(int from, int to) {
        for (int entry = from + 1; entry < to; entry++) {
            if (Triplets.untagged(rows[entry - 1]) >= Triplets.untagged(rows[entry])) {
                return false;
            }
        }
        for (int entry = from; entry < to; entry++) {
            rows[entry] = Triplets.untagged(rows[entry]);
        }
        return true;
    }

    private void sortAndSum(int column, int from, int count) {
        copyToScratch(from, count);
        // The rank in a key's lower half finds the value again, and keeps duplicates in the order given.
        for (int rank = 0; rank < count; rank++) {
            keys[rank] = (long) Triplets.untagged(givenRows[rank]) << 32 | rank;
        }
        Arrays.sort(keys, 0, count);
        for (int next = 0; next < count; size++) {
            int first = (int) keys[next++];
            int row = Triplets.untagged(givenRows[first]);
            double realSum = givenReal[first];
            double imaginarySum = givenImaginary[first];
            for (; next < count && keys[next] >> 32 == row; next++) {
                int rank = (int) keys[next];
                if (givenRows[rank] != givenRows[first]) {
                    throw refusal(column, rank, "is given from both triangles, and mirroring would double it");
                }
                realSum += givenReal[rank];
                imaginarySum += givenImaginary[rank];
                if (!Double.isFinite(realSum) || !Double.isFinite(imaginarySum)) {
                    throw refusal(column, rank, "is given more than once, and the sum overflows");
                }
            }
            rows[size] = row;
            real[size] = realSum;
            if (imaginary != null) {
                imaginary[size] = imaginarySum;
            }
        }
    }

    private void copyToScratch(int from, int count) {
        if (keys.length < count) {
            keys = new long[count];
            givenRows = new int[count];
            givenReal = new double[count];
            givenImaginary = new double[count];
        }
        System.arraycopy(rows, from, givenRows, 0, count);
        System.arraycopy(real, from, givenReal, 0, count);
        if (imaginary != null) {
            System.arraycopy(imaginary, from, givenImaginary, 0, count);
        }
    }

    /** Names an entry of the column in scratch as the caller gave it, before any mirroring. */
    private InvalidEntryException refusal(int column, int rank, String fault) {
        int row = givenRows[rank];
        int ordinal = triplets.ordinal(column, rank);
        return row < 0
                ? new InvalidEntryException(column, ~row, fault, ordinal)
                : new InvalidEntryException(row, column, fault, ordinal);
    }

    private SparseArrays toMatrix(int rowCount, Mirror symmetry) {
        if (size == rows.length) {
            return new SparseArrays(rowCount, symmetry, starts, rows, real, imaginary);
        }
        double[] trimmedImaginary = imaginary == null ? null : Arrays.copyOf(imaginary, size);
        return new SparseArrays(
                rowCount, symmetry, starts, Arrays.copyOf(rows, size), Arrays.copyOf(real, size), trimmedImaginary);
    }
}
