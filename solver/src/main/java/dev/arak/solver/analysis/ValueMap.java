package dev.arak.solver.analysis;

import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.solver.symbolic.Patterns;
import java.util.BitSet;

/**
 * Copies a matrix's values into another form of it, with no assembly: one triangle for both or both for one, and without
 * entries that are zero.
 */
public final class ValueMap {
    private static final int ABSENT = -1;

    /** For each entry of the other form, the given one in its place, and the given one opposite that. */
    private final int[] direct;

    private final int[] opposite;

    /** The given entries that the other form has no place for. */
    private final int[] dropped;

    public ValueMap(SparseMatrix given, SparseMatrix taken) {
        boolean mirrors = mirrors(given, taken);
        direct = new int[taken.storedEntries()];
        opposite = new int[mirrors ? direct.length : 0];
        BitSet unused = new BitSet();
        unused.set(0, given.storedEntries());
        for (int column = 0; column < taken.columns(); column++) {
            for (int entry = taken.columnStart(column); entry < taken.columnStart(column + 1); entry++) {
                direct[entry] = claim(given, taken.rowIndex(entry), column, unused);
                if (mirrors) {
                    opposite[entry] = claim(given, /* row= */ column, /* column= */ taken.rowIndex(entry), unused);
                }
            }
        }
        dropped = unused.stream().toArray();
    }

    /** About what the map between two forms takes. */
    public static long bytes(SparseMatrix given, SparseMatrix taken) {
        return Integer.BYTES
                * Math.max(given.storedEntries(), (mirrors(given, taken) ? 2L : 1L) * taken.storedEntries());
    }

    private static boolean mirrors(SparseMatrix given, SparseMatrix taken) {
        return (given.symmetry() == Symmetry.GENERAL) != (taken.symmetry() == Symmetry.GENERAL);
    }

    private static int claim(SparseMatrix given, int row, int column, BitSet unused) {
        int entry = Patterns.find(given, row, column);
        if (entry != ABSENT) {
            unused.clear(entry);
        }
        return entry;
    }

    /** A copy of the matrix without the zeros off its diagonal, or itself if it has none. */
    public static SparseMatrix withoutZeros(SparseMatrix a) {
        int[] starts = new int[a.columns() + 1];
        BitSet kept = new BitSet();
        for (int column = 0, count = 0; column < a.columns(); column++) {
            for (int entry = a.columnStart(column); entry < a.columnStart(column + 1); entry++) {
                if (a.real(entry) != 0 || a.imaginary(entry) != 0 || a.rowIndex(entry) == column) {
                    kept.set(entry);
                    count++;
                }
            }
            starts[column + 1] = count;
        }
        return starts[a.columns()] == a.storedEntries()
                ? a
                : new SparseStorage(
                                a.rows(),
                                a.symmetry(),
                                starts,
                                kept.stream().map(a::rowIndex).toArray(),
                                kept.stream().mapToDouble(a::real).toArray(),
                                a.isComplex()
                                        ? kept.stream()
                                                .mapToDouble(a::imaginary)
                                                .toArray()
                                        : null)
                        .adopt();
    }

    /**
     * Fills the other form, and allocates nothing.
     *
     * @return false if the values do not have that form: they lack its symmetry, or are not zero where it has no entry
     */
    public boolean copy(SparseStorage given, SparseStorage taken) {
        boolean folds = given.symmetry() == Symmetry.GENERAL;
        Symmetry symmetry = folds ? taken.symmetry() : given.symmetry();
        double[] from = given.imaginary();
        double[] to = taken.imaginary();
        boolean relabels = !folds && taken.symmetry() != Symmetry.GENERAL && taken.symmetry() != symmetry;
        return (!relabels || from == null || isZero(from))
                && copy(given.real(), taken.real(), folds, symmetry == Symmetry.SKEW_SYMMETRIC ? -1 : 1)
                && (from == null || to == null || copy(from, to, folds, symmetry == Symmetry.SYMMETRIC ? 1 : -1));
    }

    private static boolean isZero(double[] values) {
        for (double value : values) {
            if (value != 0) {
                return false;
            }
        }
        return true;
    }

    private boolean copy(double[] from, double[] to, boolean folds, int sign) {
        for (int entry : dropped) {
            if (from[entry] != 0) {
                return false;
            }
        }
        for (int entry = 0; entry < direct.length; entry++) {
            double value = direct[entry] == ABSENT ? 0 : from[direct[entry]];
            double image = opposite.length == 0 ? value : opposite[entry] == ABSENT ? 0 : sign * from[opposite[entry]];
            if (folds && value != image) {
                return false;
            }
            to[entry] = direct[entry] == ABSENT ? image : value;
        }
        return true;
    }
}
