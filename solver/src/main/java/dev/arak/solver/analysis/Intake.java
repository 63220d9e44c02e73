package dev.arak.solver.analysis;

import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.solver.machine.Lazy;
import dev.arak.solver.symbolic.Patterns;
import org.jspecify.annotations.Nullable;

/** Brings matrices with one pattern into the form that a plan was made for, without assembling them again. Thread-safe. */
final class Intake {
    private final SparseMatrix analyzed;
    private final SparseStorage taken;
    private final boolean converts;
    private final boolean dropsZeros;
    private final Lazy<ValueMap> map;

    Intake(SparseMatrix analyzed, SparseMatrix taken, boolean dropsZeros) {
        this.analyzed = analyzed;
        this.taken = SparseStorage.of(taken);
        this.dropsZeros = dropsZeros;
        converts = !analyzed.hasSamePattern(taken);
        map = new Lazy<>(() -> new ValueMap(analyzed, taken));
    }

    /** What no engine knows of: the caller's own form of the matrix, the map, and one copy of later values. */
    long bytes() {
        long valueBytes = (analyzed.isComplex() ? 2L : 1L) * Double.BYTES;
        return converts
                ? (Integer.BYTES + valueBytes) * analyzed.storedEntries()
                        + ValueMap.bytes(analyzed, taken.adopt())
                        + valueBytes * taken.real().length
                : 0;
    }

    void requirePattern(SparseMatrix a) {
        if (!analyzed.hasSamePattern(a)) {
            throw new IllegalArgumentException("the pattern is not the one that was analyzed: " + difference(a));
        }
    }

    private String difference(SparseMatrix a) {
        if (a.rows() != analyzed.rows() || a.columns() != analyzed.columns()) {
            return "the matrix is " + a.rows() + " by " + a.columns() + ", not " + analyzed.rows() + " by "
                    + analyzed.rows();
        }
        if ((a.symmetry() == Symmetry.GENERAL) != (analyzed.symmetry() == Symmetry.GENERAL)) {
            return "the matrix is stored as " + a.symmetry() + ", not as " + analyzed.symmetry();
        }
        String added = firstAbsent(a, analyzed);
        return added != null
                ? "entry " + added + " is new"
                : "entry " + firstAbsent(analyzed, a) + " is missing; store a zero there";
    }

    private static @Nullable String firstAbsent(SparseMatrix entries, SparseMatrix from) {
        for (int column = 0; column < entries.columns(); column++) {
            for (int entry = entries.columnStart(column); entry < entries.columnStart(column + 1); entry++) {
                if (Patterns.find(from, entries.rowIndex(entry), column) < 0) {
                    return "(" + entries.rowIndex(entry) + ", " + column + ")";
                }
            }
        }
        return null;
    }

    /** The matrix in the plan's form if it has that, and else as it is; null if it has entries where the plan has none. */
    @SuppressWarnings("ReferenceEquality")
    @Nullable
    SparseMatrix take(SparseMatrix a) {
        if (!converts) {
            return a;
        }
        if (a == analyzed) {
            return taken.adopt();
        }
        if (a.symmetry() == analyzed.symmetry() && a.isComplex() == analyzed.isComplex()) {
            SparseStorage copy = taken.blank(a.isComplex());
            if (map.get().copy(SparseStorage.of(a), copy)) {
                return copy.adopt();
            }
        }
        return dropsZeros ? null : a;
    }
}
