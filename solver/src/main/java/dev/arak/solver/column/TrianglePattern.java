package dev.arak.solver.column;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.solver.symbolic.Patterns;
import java.util.Arrays;

/**
 * The pattern of a strict triangle by columns, each with its rows ascending.
 *
 * @param columns the column of each entry, so that a sweep is one loop with no end of a column to mispredict
 */
@SuppressWarnings("ArrayRecordComponent")
public record TrianglePattern(int[] starts, int[] rows, int[] columns) {
    public static final TrianglePattern NONE = new TrianglePattern(new int[1], new int[0], new int[0]);

    public static TrianglePattern of(int[] starts, int[] rows) {
        return new TrianglePattern(starts, rows, Patterns.owners(starts));
    }

    int size() {
        return rows.length;
    }

    int count(int column) {
        return starts[column + 1] - starts[column];
    }

    /** The entry at a position; negative if the pattern has none there. */
    int find(int row, int column) {
        return Arrays.binarySearch(rows, starts[column], starts[column + 1], row);
    }

    /** Whether a lower triangle's column has the next row, and then the rows of the next column. */
    boolean continues(int column) {
        int next = starts[column + 1];
        return count(column) > 0
                && rows[starts[column]] == column + 1
                && Arrays.equals(rows, starts[column] + 1, next, rows, next, starts[column + 2]);
    }

    void write(Encoder out) {
        out.putArray(starts);
        out.putArray(rows);
    }

    /** @param blockStarts the entries of a lower triangle must lie within these diagonal blocks */
    static TrianglePattern read(int[] blockStarts, boolean lower, Decoder in) {
        int order = blockStarts[blockStarts.length - 1];
        int[] starts = in.getIntArray(order + 1);
        int[] rows = in.getIntArray();
        Decoder.require(starts[0] == 0 && starts[order] == rows.length, "a triangle has the wrong size");
        for (int column = 0, end = 0; column < order; column++) {
            end += column == blockStarts[end] ? 1 : 0;
            Decoder.require(
                    starts[column] <= starts[column + 1] && starts[column + 1] <= rows.length,
                    "a column has a negative length");
            for (int entry = starts[column], last = lower ? column : -1;
                    entry < starts[column + 1];
                    last = rows[entry++]) {
                Decoder.require(
                        rows[entry] > last && rows[entry] < (lower ? blockStarts[end] : column),
                        "a row is out of place");
            }
        }
        return of(starts, rows);
    }
}
