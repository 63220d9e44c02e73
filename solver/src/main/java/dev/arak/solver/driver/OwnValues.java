package dev.arak.solver.driver;

import dev.arak.matrix.SparseLayout;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.access.LayoutValues;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.solver.analysis.ValueMap;
import org.jspecify.annotations.Nullable;

/**
 * The values of a factorization that takes new ones in place, and the way from them to those that its factor reads. They
 * change only under its write lock, and never leave it but as a copy.
 */
final class OwnValues {
    final SparseMatrix matrix;
    private final SparseStorage storage;

    /** The way into the matrix, if it was made from a layout. */
    private final @Nullable LayoutValues filler;

    /** The matrix of the factor that was followed last, and the map to it unless it is the given one. */
    private @Nullable SparseMatrix taken;

    private @Nullable SparseStorage takenStorage;
    private @Nullable ValueMap map;

    OwnValues(LayoutValues filler) {
        this.filler = filler;
        matrix = filler.matrix;
        storage = filler.storage;
    }

    OwnValues(SparseMatrix a) {
        filler = null;
        storage = SparseStorage.of(a).copy();
        matrix = storage.adopt();
    }

    SparseMatrix copy() {
        return storage.copy().adopt();
    }

    /** Takes the values if they are of the same kind, and returns whether they were. */
    boolean set(SparseLayout layout, double[] real, double @Nullable [] imaginary) {
        if (filler == null || !filler.layout.equals(layout) || matrix.isComplex() != (imaginary != null)) {
            return false;
        }
        filler.set(real, imaginary);
        return true;
    }

    /** The same for a matrix with this pattern. */
    boolean set(SparseMatrix a) {
        if (a.symmetry() != matrix.symmetry() || a.isComplex() != matrix.isComplex()) {
            return false;
        }
        double[] real = storage.real();
        for (int entry = 0; entry < real.length; entry++) {
            real[entry] = a.real(entry);
        }
        double[] imaginary = storage.imaginary();
        for (int entry = 0; imaginary != null && entry < imaginary.length; entry++) {
            imaginary[entry] = a.imaginary(entry);
        }
        return true;
    }

    /** Brings the matrix of a factor that was made from these values up to date. Returns false if they no longer have its form. */
    @SuppressWarnings("ReferenceEquality")
    boolean copyTo(SparseMatrix target) {
        if (target == matrix) {
            return true;
        }
        if (target != taken || map == null || takenStorage == null) {
            map = map != null && taken != null && taken.hasSamePattern(target) ? map : new ValueMap(matrix, target);
            taken = target;
            takenStorage = SparseStorage.of(target);
        }
        return map.copy(storage, takenStorage);
    }
}
