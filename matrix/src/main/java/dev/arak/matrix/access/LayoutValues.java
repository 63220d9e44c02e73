package dev.arak.matrix.access;

import dev.arak.matrix.SparseLayout;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.internal.Handover;
import dev.arak.matrix.internal.SparseArrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A matrix that takes new values in place, in the order of a layout. Nobody may read it meanwhile. */
public final class LayoutValues {
    public final SparseLayout layout;
    public final SparseMatrix matrix;
    public final SparseStorage storage;

    /** Where values are summed and tested, so that bad ones leave the matrix as it was. */
    private final SparseArrays staged;

    private final double[] scratch;

    /** @throws IllegalArgumentException as {@link SparseLayout#matrix(double[], double[])} does */
    public LayoutValues(SparseLayout layout, double[] real, double @Nullable [] imaginary) {
        this.layout = layout;
        matrix = imaginary == null ? layout.matrix(real) : layout.matrix(real, imaginary);
        storage = SparseStorage.of(matrix);
        staged = Handover.sparse().arraysOf(storage.copy().adopt());
        scratch = new double[matrix.symmetry() == Symmetry.GENERAL ? 0 : matrix.storedEntries()];
    }

    /** Takes values of the same kind as the first, with the same refusals, and allocates nothing. */
    public void set(double[] real, double @Nullable [] imaginary) {
        Handover.layout().fill(layout, real, imaginary, staged, scratch);
        System.arraycopy(staged.real(), 0, storage.real(), 0, storage.real().length);
        if (imaginary != null) {
            System.arraycopy(
                    Objects.requireNonNull(staged.imaginary()),
                    0,
                    Objects.requireNonNull(storage.imaginary()),
                    0,
                    storage.real().length);
        }
    }
}
