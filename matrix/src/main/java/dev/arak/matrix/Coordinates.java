package dev.arak.matrix;

import dev.arak.matrix.internal.Limits;
import java.util.Arrays;

/** The row and the column of each of a caller's entries: checked, copied, and counted from 0. */
final class Coordinates {

    final int order;
    final int base;
    final int[] rows;
    final int[] columns;

    private Coordinates(int order, int base, int[] rows, int[] columns) {
        this.order = order;
        this.base = base;
        this.rows = rows;
        this.columns = columns;
    }

    static Coordinates ofTriplets(int order, int[] rows, int[] columns, int entries, int base) {
        checkNumbering(order, base);
        if (entries < 0) {
            throw new IllegalArgumentException("the number of entries cannot be " + entries);
        }
        return new Coordinates(
                order,
                base,
                indices("rows", rows, entries, order, base),
                indices("columns", columns, entries, order, base));
    }

    static Coordinates ofCompressedColumns(int order, int[] columnStarts, int[] rows, int base) {
        int[] columns = decompress("columnStarts", columnStarts, "rows", rows.length, order, base);
        return new Coordinates(order, base, indices("rows", rows, columns.length, order, base), columns);
    }

    static Coordinates ofCompressedRows(int order, int[] rowStarts, int[] columns, int base) {
        int[] rows = decompress("rowStarts", rowStarts, "columns", columns.length, order, base);
        return new Coordinates(order, base, rows, indices("columns", columns, rows.length, order, base));
    }

    static void checkLength(String name, int length, int needed) {
        if (length < needed) {
            throw new IllegalArgumentException(name + " has " + length + " elements, and needs at least " + needed);
        }
    }

    private static void checkNumbering(int order, int base) {
        Limits.checkShape(order, order);
        if (base != 0 && base != 1) {
            throw new IllegalArgumentException("the index base must be 0 or 1, not " + base);
        }
    }

    private static int[] indices(String name, int[] given, int entries, int order, int base) {
        checkLength(name, given.length, entries);
        int[] indices = new int[entries];
        for (int entry = 0; entry < entries; entry++) {
            int index = given[entry];
            if (index < base || index >= order + base) {
                throw new IllegalArgumentException(name + "[" + entry + "] is " + index + ", but the " + name
                        + " run from " + base + " to " + (order - 1 + base));
            }
            indices[entry] = index - base;
        }
        return indices;
    }

    /** The compressed index of each entry. */
    private static int[] decompress(String name, int[] starts, String indexName, int indexCount, int order, int base) {
        checkNumbering(order, base);
        checkLength(name, starts.length, order + 1);
        if (starts[0] != base) {
            throw new IllegalArgumentException(name + "[0] is " + starts[0] + ", but must be the index base, " + base);
        }
        for (int line = 1; line <= order; line++) {
            if (starts[line] < starts[line - 1]) {
                throw new IllegalArgumentException(
                        name + "[" + line + "] is " + starts[line] + ", below the " + starts[line - 1] + " before it");
            }
        }
        checkLength(indexName, indexCount, starts[order] - base);
        int[] lines = new int[starts[order] - base];
        for (int line = 0; line < order; line++) {
            Arrays.fill(lines, starts[line] - base, starts[line + 1] - base, line);
        }
        return lines;
    }
}
