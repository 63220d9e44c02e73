package dev.arak.matrix;

import dev.arak.matrix.internal.Entries;
import dev.arak.matrix.internal.Limits;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Converts between storing the lower triangle and storing both. */
final class Triangles {
    private Triangles() {}

    static SparseMatrix expand(SparseMatrix lower) {
        int order = lower.columns();
        Symmetry symmetry = lower.symmetry();
        int[] starts = expandedStarts(lower);
        int[] next = Arrays.copyOf(starts, order);
        int[] rows = new int[starts[order]];
        double[] real = new double[rows.length];
        double[] imaginary = lower.isComplex() ? new double[rows.length] : null;
        // A column receives all of its upper part before its own turn comes, so its rows end up sorted.
        for (int column = 0; column < order; column++) {
            for (int entry = lower.columnStart(column); entry < lower.columnStart(column + 1); entry++) {
                int row = lower.rowIndex(entry);
                int at = next[column]++;
                int mirror = row == column ? at : next[row]++;
                rows[mirror] = column;
                rows[at] = row;
                real[mirror] = Entries.mirrorReal(symmetry, lower.real(entry));
                real[at] = lower.real(entry);
                if (imaginary != null) {
                    imaginary[mirror] = Entries.mirrorImaginary(symmetry, lower.imaginary(entry));
                    imaginary[at] = lower.imaginary(entry);
                }
            }
        }
        return new SparseMatrix(order, Symmetry.GENERAL, starts, rows, real, imaginary);
    }

    private static int[] expandedStarts(SparseMatrix lower) {
        int[] starts = new int[lower.columns() + 1];
        long total = 0;
        for (int column = 0; column < lower.columns(); column++) {
            for (int entry = lower.columnStart(column); entry < lower.columnStart(column + 1); entry++) {
                starts[column + 1]++;
                if (lower.rowIndex(entry) != column) {
                    starts[lower.rowIndex(entry) + 1]++;
                }
            }
            total += starts[column + 1];
            starts[column + 1] = Limits.entryCount(total, "a part of the expanded matrix");
        }
        return starts;
    }

    static SparseMatrix compact(SparseMatrix square) {
        for (Symmetry symmetry :
                square.isComplex() ? List.of(Symmetry.SYMMETRIC, Symmetry.HERMITIAN) : List.of(Symmetry.SYMMETRIC)) {
            var unpaired = new BitSet();
            if (hasSymmetry(square, symmetry, unpaired)) {
                return lowerTriangle(square, symmetry, unpaired);
            }
        }
        return square;
    }

    /**
     * Compares each entry on or above the diagonal with its mirror image, and marks those that have none. Going through
     * the columns in order asks for the rows of each earlier column in order, so one cursor per column finds them.
     */
    private static boolean hasSymmetry(SparseMatrix a, Symmetry symmetry, BitSet unpaired) {
        int[] cursors = new int[a.columns()];
        for (int column = 0; column < a.columns(); column++) {
            int end = a.columnStart(column + 1);
            int entry = a.columnStart(column);
            for (; entry < end && a.rowIndex(entry) < column; entry++) {
                int row = a.rowIndex(entry);
                int mirrorEnd = a.columnStart(row + 1);
                int mirror = cursors[row];
                for (; mirror < mirrorEnd && a.rowIndex(mirror) < column; mirror++) {
                    if (!isZero(a, mirror)) {
                        return false;
                    }
                }
                boolean paired = mirror < mirrorEnd && a.rowIndex(mirror) == column;
                if (paired ? !areMirrors(a, symmetry, entry, mirror++) : !isZero(a, entry)) {
                    return false;
                }
                if (!paired) {
                    unpaired.set(entry);
                }
                cursors[row] = mirror;
            }
            boolean hasDiagonal = entry < end && a.rowIndex(entry) == column;
            if (hasDiagonal && !areMirrors(a, symmetry, entry, entry)) {
                return false;
            }
            cursors[column] = hasDiagonal ? entry + 1 : entry;
        }
        return areZeroFrom(a, cursors);
    }

    private static boolean areZeroFrom(SparseMatrix a, int[] cursors) {
        for (int column = 0; column < a.columns(); column++) {
            for (int entry = cursors[column]; entry < a.columnStart(column + 1); entry++) {
                if (!isZero(a, entry)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean isZero(SparseMatrix a, int entry) {
        return a.real(entry) == 0 && a.imaginary(entry) == 0;
    }

    private static boolean areMirrors(SparseMatrix a, Symmetry symmetry, int entry, int mirror) {
        return a.real(mirror) == Entries.mirrorReal(symmetry, a.real(entry))
                && a.imaginary(mirror) == Entries.mirrorImaginary(symmetry, a.imaginary(entry));
    }

    private static SparseMatrix lowerTriangle(SparseMatrix a, Symmetry symmetry, BitSet unpaired) {
        var triplets = new Triplets();
        if (a.isComplex()) {
            triplets.makeComplex();
        }
        for (int column = 0; column < a.columns(); column++) {
            for (int entry = a.columnStart(column); entry < a.columnStart(column + 1); entry++) {
                int row = a.rowIndex(entry);
                if (row >= column) {
                    triplets.add(row, column, a.real(entry), a.imaginary(entry));
                } else if (unpaired.get(entry)) {
                    triplets.add(~column, row, 0, 0);
                }
            }
        }
        return Assembly.assemble(a.rows(), a.columns(), symmetry, triplets);
    }
}
