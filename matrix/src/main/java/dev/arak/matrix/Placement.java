package dev.arak.matrix;

import dev.arak.matrix.internal.Triplets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The compressed columns that a caller's entries make up, and where each of them goes.
 *
 * @param targets the stored entry of each of the caller's; as {@code ~entry} if it is mirrored on the way; or {@link #IGNORED}
 */
@SuppressWarnings("ArrayRecordComponent")
record Placement(int[] columnStarts, int[] rowIndices, int[] targets) {
    static final int IGNORED = Integer.MIN_VALUE;

    /** @param folds whether the entries above the diagonal go to their mirror images */
    static Placement of(Coordinates given, boolean folds) {
        int[] rows = folds ? extremes(given, true) : given.rows;
        int[] columns = folds ? extremes(given, false) : given.columns;
        int[] sorted =
                isSorted(rows, columns) ? null : sortedBy(columns, given.order, sortedBy(rows, given.order, null));
        int[] starts = new int[given.order + 1];
        int[] indices = new int[rows.length];
        int[] targets = new int[rows.length];
        int size = 0;
        for (int k = 0, column = -1; k < targets.length; k++) {
            int entry = sorted == null ? k : sorted[k];
            if (columns[entry] != column || rows[entry] != indices[size - 1]) {
                column = columns[entry];
                indices[size++] = rows[entry];
                starts[column + 1] = size;
            }
            targets[entry] = rows[entry] == given.rows[entry] ? size - 1 : ~(size - 1);
        }
        for (int column = 0; column < given.order; column++) {
            starts[column + 1] = Math.max(starts[column], starts[column + 1]);
        }
        return new Placement(starts, size == indices.length ? indices : Arrays.copyOf(indices, size), targets);
    }

    private static int[] extremes(Coordinates given, boolean greater) {
        int[] indices = new int[given.rows.length];
        for (int entry = 0; entry < indices.length; entry++) {
            indices[entry] = greater
                    ? Math.max(given.rows[entry], given.columns[entry])
                    : Math.min(given.rows[entry], given.columns[entry]);
        }
        return indices;
    }

    private static boolean isSorted(int[] rows, int[] columns) {
        long last = 0;
        for (int entry = 0; entry < rows.length; entry++) {
            long key = (long) columns[entry] << Integer.SIZE | rows[entry];
            if (key < last) {
                return false;
            }
            last = key;
        }
        return true;
    }

    /** A stable counting sort of the entries, which come in the given order or else in their own. */
    private static int[] sortedBy(int[] keys, int bound, int @Nullable [] order) {
        int[] next = new int[bound + 1];
        for (int key : keys) {
            next[key + 1]++;
        }
        for (int key = 0; key < bound; key++) {
            next[key + 1] += next[key];
        }
        int[] sorted = new int[keys.length];
        for (int k = 0; k < keys.length; k++) {
            int entry = order == null ? k : order[k];
            sorted[next[keys[entry]]++] = entry;
        }
        return sorted;
    }

    /** That of the caller's entries in one triangle. */
    Placement only(Triangle triangle) {
        int order = columnStarts.length - 1;
        boolean[] isDiagonal = new boolean[rowIndices.length];
        for (int column = 0; column < order; column++) {
            int first = columnStarts[column];
            if (first < columnStarts[column + 1]) {
                isDiagonal[first] = rowIndices[first] == column;
            }
        }
        // Before each stored entry, how many others are still reached.
        int[] before = new int[rowIndices.length + 1];
        int[] kept = new int[targets.length];
        for (int entry = 0; entry < kept.length; entry++) {
            int target = targets[entry];
            boolean lies =
                    target != IGNORED && (triangle == Triangle.LOWER ? target >= 0 : target < 0 || isDiagonal[target]);
            kept[entry] = lies ? target : IGNORED;
            if (lies) {
                before[Triplets.untagged(target) + 1] = 1;
            }
        }
        for (int at = 0; at < rowIndices.length; at++) {
            before[at + 1] += before[at];
        }
        return compacted(before, kept);
    }

    private Placement compacted(int[] before, int[] kept) {
        int[] starts = new int[columnStarts.length];
        for (int column = 0; column < starts.length; column++) {
            starts[column] = before[columnStarts[column]];
        }
        int[] indices = new int[before[rowIndices.length]];
        for (int entry = 0; entry < kept.length; entry++) {
            if (kept[entry] != IGNORED) {
                int at = Triplets.untagged(kept[entry]);
                indices[before[at]] = rowIndices[at];
                kept[entry] = kept[entry] < 0 ? ~before[at] : before[at];
            }
        }
        return new Placement(starts, indices, kept);
    }

    boolean reachesAnEntryFromBothSides() {
        byte[] sides = new byte[rowIndices.length];
        for (int target : targets) {
            if (target != IGNORED && (sides[Triplets.untagged(target)] |= (byte) (target < 0 ? 1 : 2)) == 3) {
                return true;
            }
        }
        return false;
    }

    /** Whether each stored entry is just one of the caller's, as that is. */
    boolean isPermutation() {
        int signs = 0;
        for (int target : targets) {
            signs |= target;
        }
        return signs >= 0 && targets.length == rowIndices.length;
    }
}
