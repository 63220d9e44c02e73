package dev.arak.solver.symbolic;

import dev.arak.kernels.EntryMap;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.ordering.Graph;
import dev.arak.threads.CountingSort;
import dev.arak.threads.Workers;

/** Views of a square matrix's pattern. */
public final class Patterns {
    private Patterns() {}

    /** Not a copy. */
    public static int[] columnStarts(SparseMatrix a) {
        return SparseStorage.of(a).columnStarts();
    }

    /** Not a copy. */
    public static int[] rowIndices(SparseMatrix a) {
        return SparseStorage.of(a).rowIndices();
    }

    /** The stored entry at a position, or -1. */
    public static int find(SparseMatrix a, int row, int column) {
        int low = a.columnStart(column);
        int high = a.columnStart(column + 1);
        // The diagonal of a triangle is asked for most.
        if (low < high && a.rowIndex(low) >= row) {
            return a.rowIndex(low) == row ? low : -1;
        }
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
        return graph(a, Workers.ONE);
    }

    public static Graph graph(SparseMatrix a, Workers workers) {
        if (a.symmetry() == Symmetry.GENERAL) {
            return Graph.ofPattern(a.columns(), columnStarts(a), rowIndices(a), workers);
        }
        return Graph.ofTriangle(a.columns(), columnStarts(a), rowIndices(a), workers);
    }

    /** The graph of B + Bᵀ, where B has A's rows in the given order. */
    public static Graph graph(SparseMatrix a, int[] rowOrder, Workers workers) {
        int[] position = Permutations.inverse(rowOrder);
        int[] rows = new int[a.storedEntries()];
        for (int entry = 0; entry < rows.length; entry++) {
            rows[entry] = position[a.rowIndex(entry)];
        }
        return Graph.ofPattern(a.columns(), columnStarts(a), rows, workers);
    }

    /** Where A's stored entries go when its rows and columns are moved to the given positions. */
    public static EntryMap entryMap(SparseMatrix a, int[] rowPosition, int[] columnPosition, Workers workers) {
        CountingSort sort = new CountingSort(workers, columnStarts(a), a.columns(), (from, to, counts) -> {
            for (int column = from; column < to; column++) {
                count(counts, a, column, rowPosition, columnPosition[column]);
            }
        });
        EntryMap map = new EntryMap(sort.starts(), new int[a.storedEntries()], new int[a.storedEntries()]);
        sort.run((from, to, cursors) -> {
            for (int column = from; column < to; column++) {
                enter(map, cursors, a, column, rowPosition, columnPosition[column]);
            }
        });
        return map;
    }

    private static void count(int[] counts, SparseMatrix a, int column, int[] rowPosition, int newColumn) {
        for (int entry = a.columnStart(column), end = a.columnStart(column + 1); entry < end; entry++) {
            counts[Math.min(rowPosition[a.rowIndex(entry)], newColumn)]++;
        }
    }

    private static void enter(
            EntryMap map, int[] cursor, SparseMatrix a, int column, int[] rowPosition, int newColumn) {

        int[] rows = map.row();
        int[] sources = map.source();
        for (int entry = a.columnStart(column), end = a.columnStart(column + 1); entry < end; entry++) {
            int newRow = rowPosition[a.rowIndex(entry)];
            int at = cursor[Math.min(newRow, newColumn)]++;
            rows[at] = newRow >= newColumn ? newRow : ~newColumn;
            sources[at] = entry;
        }
    }

    /** The range that each index is in, for ranges that lie end to end from 0. */
    public static int[] owners(int[] starts) {
        int[] owner = new int[starts[starts.length - 1]];
        // Two flat loops, since most ranges are short: mark where each begins, and add up the marks.
        for (int range = 1; range < starts.length && starts[range] < owner.length; range++) {
            owner[starts[range]]++;
        }
        for (int index = 0, range = 0; index < owner.length; index++) {
            range += owner[index];
            owner[index] = range;
        }
        return owner;
    }

    /** The transpose of a general matrix. */
    public static SparseMatrix transposed(SparseMatrix a) {
        int[] starts = new int[a.rows() + 1];
        for (int row : rowIndices(a)) {
            starts[row]++;
        }
        Permutations.accumulate(starts);
        int entries = a.storedEntries();
        double[] imaginary = a.isComplex() ? new double[entries] : null;
        SparseStorage flipped = new SparseStorage(
                a.columns(), Symmetry.GENERAL, starts, new int[entries], new double[entries], imaginary);
        for (int column = a.columns() - 1; column >= 0; column--) {
            for (int entry = a.columnStart(column); entry < a.columnStart(column + 1); entry++) {
                int at = --starts[a.rowIndex(entry)];
                flipped.rowIndices()[at] = column;
                flipped.real()[at] = a.real(entry);
                if (imaginary != null) {
                    imaginary[at] = a.imaginary(entry);
                }
            }
        }
        return flipped.adopt();
    }
}
