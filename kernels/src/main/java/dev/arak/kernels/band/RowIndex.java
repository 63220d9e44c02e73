package dev.arak.kernels.band;

/**
 * A way through a matrix by rows, whose values stay where they are.
 *
 * @param entries where each value lies
 */
@SuppressWarnings("ArrayRecordComponent")
public record RowIndex(int[] starts, int[] columns, int[] entries) {
    /**
     * Of a square matrix in compressed columns.
     *
     * @param direct whether a stored entry (i, j) acts in row i
     * @param mirrored whether it acts in row j, which one on the diagonal does not do twice
     */
    public static RowIndex of(int[] columnStarts, int[] rows, boolean direct, boolean mirrored) {
        int order = columnStarts.length - 1;
        int[] starts = new int[order + 1];
        for (int column = 0; column < order; column++) {
            for (int entry = columnStarts[column]; entry < columnStarts[column + 1]; entry++) {
                starts[rows[entry]] += direct ? 1 : 0;
                starts[column] += mirrored && !(direct && rows[entry] == column) ? 1 : 0;
            }
        }
        for (int row = 0; row < order; row++) {
            starts[row + 1] += starts[row];
        }
        RowIndex index = new RowIndex(starts, new int[starts[order]], new int[starts[order]]);
        for (int column = order - 1; column >= 0; column--) {
            for (int entry = columnStarts[column + 1] - 1; entry >= columnStarts[column]; entry--) {
                if (direct) {
                    index.prepend(rows[entry], column, entry);
                }
                if (mirrored && !(direct && rows[entry] == column)) {
                    index.prepend(/* row= */ column, /* column= */ rows[entry], entry);
                }
            }
        }
        return index;
    }

    /** Copies a range of rows out of the original's values. */
    public void copy(double[] original, int from, int to, double[] values) {
        for (int k = starts[from], end = starts[to]; k < end; k++) {
            values[k] = original[entries[k]];
        }
    }

    private void prepend(int row, int column, int entry) {
        columns[--starts[row]] = column;
        entries[starts[row]] = entry;
    }
}
