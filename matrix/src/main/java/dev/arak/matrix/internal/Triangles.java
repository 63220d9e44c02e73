package dev.arak.matrix.internal;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Converts between storing the lower triangle and storing both. */
public final class Triangles {
    private Triangles() {}

    public static SparseArrays expand(SparseArrays lower) {
        int order = lower.columns();
        Mirror symmetry = lower.symmetry();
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
                real[mirror] = symmetry.real(lower.real(entry));
                real[at] = lower.real(entry);
                if (imaginary != null) {
                    imaginary[mirror] = symmetry.imaginary(lower.imaginary(entry));
                    imaginary[at] = lower.imaginary(entry);
                }
            }
        }
        return new SparseArrays(order, Mirror.GENERAL, starts, rows, real, imaginary);
    }

    private static int[] expandedStarts(SparseArrays lower) {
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

    /** The lower triangle, or null if the values are neither symmetric nor Hermitian. */
    public static @Nullable SparseArrays compact(SparseArrays square) {
        for (Mirror symmetry :
                square.isComplex() ? List.of(Mirror.SYMMETRIC, Mirror.HERMITIAN) : List.of(Mirror.SYMMETRIC)) {
            var unpaired = new BitSet();
            if (hasSymmetry(square, symmetry, unpaired)) {
                return lowerTriangle(square, symmetry, unpaired);
            }
        }
        return null;
    }

    /**
     * Compares each entry on or above the diagonal with its mirror image, and marks those that have none. Going through
     * the columns in order asks for the rows of each earlier column in order, so one cursor per column finds them.
     */
    private static boolean hasSymmetry(SparseArrays a, Mirror symmetry, BitSet unpaired) {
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

    private static boolean areZeroFrom(SparseArrays a, int[] cursors) {
        for (int column = 0; column < a.columns(); column++) {
            for (int entry = cursors[column]; entry < a.columnStart(column + 1); entry++) {
                if (!isZero(a, entry)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean isZero(SparseArrays a, int entry) {
        return a.real(entry) == 0 && a.imaginary(entry) == 0;
    }

    private static boolean areMirrors(SparseArrays a, Mirror symmetry, int entry, int mirror) {
        return a.real(mirror) == symmetry.real(a.real(entry))
                && a.imaginary(mirror) == symmetry.imaginary(a.imaginary(entry));
    }

    private static SparseArrays lowerTriangle(SparseArrays a, Mirror symmetry, BitSet unpaired) {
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
