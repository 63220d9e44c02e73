package dev.arak.solver.symbolic;

import dev.arak.kernels.EntryMap;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.ordering.Graph;

/** Views of a square matrix's pattern. */
public final class Patterns {
    private Patterns() {}

    public static int[] columnStarts(SparseMatrix a) {
        int[] starts = new int[a.columns() + 1];
        for (int column = 0; column < starts.length; column++) {
            starts[column] = a.columnStart(column);
        }
        return starts;
    }

    public static int[] rowIndices(SparseMatrix a) {
        int[] rows = new int[a.storedEntries()];
        for (int entry = 0; entry < rows.length; entry++) {
            rows[entry] = a.rowIndex(entry);
        }
        return rows;
    }

    /** The stored entry at a position, or -1. */
    public static int find(SparseMatrix a, int row, int column) {
        int low = a.columnStart(column);
        int high = a.columnStart(column + 1);
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (a.rowIndex(middle) < row) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low < a.columnStart(column + 1) && a.rowIndex(low) == row ? low : -1;
    }

    /** The graph of A + Aᵀ. */
    public static Graph graph(SparseMatrix a) {
        if (a.symmetry() == Symmetry.GENERAL) {
            return Graph.ofPattern(a.columns(), columnStarts(a), rowIndices(a));
        }
        return Graph.ofTriangle(a.columns(), columnStarts(a), rowIndices(a));
    }

    /** The graph of B + Bᵀ, where B has A's rows in the given order. */
    public static Graph graph(SparseMatrix a, int[] rowOrder) {
        int[] position = Permutations.inverse(rowOrder);
        int[] rows = new int[a.storedEntries()];
        for (int entry = 0; entry < rows.length; entry++) {
            rows[entry] = position[a.rowIndex(entry)];
        }
        return Graph.ofPattern(a.columns(), columnStarts(a), rows);
    }

    /** Where A's stored entries go when its rows and columns are moved to the given positions. */
    public static EntryMap entryMap(SparseMatrix a, int[] rowPosition, int[] columnPosition) {
        EntryMap map = new EntryMap(new int[a.columns() + 1], new int[a.storedEntries()], new int[a.storedEntries()]);
        for (int column = 0; column < a.columns(); column++) {
            count(map.columnStart(), a, column, rowPosition, columnPosition[column]);
        }
        Permutations.accumulate(map.columnStart());
        for (int column = a.columns() - 1; column >= 0; column--) {
            enter(map, a, column, rowPosition, columnPosition[column]);
        }
        return map;
    }

    private static void count(int[] counts, SparseMatrix a, int column, int[] rowPosition, int newColumn) {
        for (int entry = a.columnStart(column), end = a.columnStart(column + 1); entry < end; entry++) {
            counts[Math.min(rowPosition[a.rowIndex(entry)], newColumn)]++;
        }
    }

    private static void enter(EntryMap map, SparseMatrix a, int column, int[] rowPosition, int newColumn) {
        int[] cursor = map.columnStart();
        int[] rows = map.row();
        int[] sources = map.source();
        for (int entry = a.columnStart(column + 1) - 1, first = a.columnStart(column); entry >= first; entry--) {
            int newRow = rowPosition[a.rowIndex(entry)];
            int at = --cursor[Math.min(newRow, newColumn)];
            rows[at] = newRow >= newColumn ? newRow : ~newColumn;
            sources[at] = entry;
        }
    }
}
