package dev.arak.solver.driver;

import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.solver.analysis.ValueMap;
import dev.arak.solver.machine.Lazy;
import org.jspecify.annotations.Nullable;

/** Brings matrices with one pattern into the form that a plan was made for, without assembling them again. Thread-safe. */
final class Intake {
    private final SparseMatrix analyzed;
    private final SparseStorage taken;
    private final boolean converts;
    private final boolean dropsZeros;
    private final Lazy<ValueMap> map;

    /** Whether the analyzed values have had their one use, for which they need no map. */
    private volatile boolean used;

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

    /** The matrix in the plan's form if it has that, and else as it is; null if it has entries where the plan has none. */
    @SuppressWarnings("ReferenceEquality")
    @Nullable
    SparseMatrix take(SparseMatrix a) {
        if (!converts) {
            return a;
        }
        if (a == analyzed && !used) {
            used = true;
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
