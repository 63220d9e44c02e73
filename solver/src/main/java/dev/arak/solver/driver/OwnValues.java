package dev.arak.solver.driver;

import dev.arak.matrix.SparseLayout;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.access.LayoutValues;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.solver.analysis.ValueMap;
import org.jspecify.annotations.Nullable;

/** The values of a factorization that takes new ones in place, and the way from them to those that its factor reads. */
final class OwnValues {
    final LayoutValues given;

    /** The matrix of the factor that was followed last, and the map to it unless it is the given one. */
    private @Nullable SparseMatrix taken;

    private @Nullable SparseStorage storage;
    private @Nullable ValueMap map;

    OwnValues(LayoutValues given) {
        this.given = given;
    }

    boolean accepts(SparseLayout layout, boolean complex) {
        return given.layout.equals(layout) && given.matrix.isComplex() == complex;
    }

    /** Brings the matrix of a factor that was made from these values up to date. Returns false if they no longer have its form. */
    @SuppressWarnings("ReferenceEquality")
    boolean copyTo(SparseMatrix target) {
        if (target == given.matrix) {
            return true;
        }
        if (target != taken || map == null || storage == null) {
            map = map != null && taken != null && taken.hasSamePattern(target)
                    ? map
                    : new ValueMap(given.matrix, target);
            taken = target;
            storage = SparseStorage.of(target);
        }
        return map.copy(given.storage, storage);
    }
}
