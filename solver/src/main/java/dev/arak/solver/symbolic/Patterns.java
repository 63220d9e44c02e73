package dev.arak.solver.symbolic;

import dev.arak.kernels.EntryMap;
import dev.arak.matrix.SparseMatrix;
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

    /** The graph of B + Bᵀ, where B has A's rows in the given order. */
    public static Graph graph(SparseMatrix a, int[] rowOrder) {
        int[] position = Permutations.inverse(rowOrder);
        int[] rows = new int[a.storedEntries()];
        for (int entry = 0; entry < rows.length; entry++) {
            rows[entry] = position[a.rowIndex(entry)];
        }
        return Graph.ofPattern(a.columns(), columnStarts(a), rows);
    }

    /** Where A's stored entries go when its rows and columns are put in the given orders. */
    public static EntryMap entryMap(SparseMatrix a, int[] rowOrder, int[] columnOrder) {
        int[] rowPosition = Permutations.inverse(rowOrder);
        int[] columnPosition = Permutations.inverse(columnOrder);
        EntryMap map = new EntryMap(new int[a.columns() + 1], new int[a.storedEntries()], new int[a.storedEntries()]);
        for (int column = 0; column < a.columns(); column++) {
            for (int entry = a.columnStart(column); entry < a.columnStart(column + 1); entry++) {
                map.columnStart()[Math.min(rowPosition[a.rowIndex(entry)], columnPosition[column])]++;
            }
        }
        Permutations.accumulate(map.columnStart());
        for (int column = a.columns() - 1; column >= 0; column--) {
            enter(map, a, column, rowPosition, columnPosition[column]);
        }
        return map;
    }

    private static void enter(EntryMap map, SparseMatrix a, int column, int[] rowPosition, int newColumn) {
        for (int entry = a.columnStart(column + 1) - 1; entry >= a.columnStart(column); entry--) {
            int newRow = rowPosition[a.rowIndex(entry)];
            int at = --map.columnStart()[Math.min(newRow, newColumn)];
            map.row()[at] = newRow >= newColumn ? newRow : ~newColumn;
            map.source()[at] = entry;
        }
    }
}
