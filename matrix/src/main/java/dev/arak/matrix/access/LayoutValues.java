package dev.arak.matrix.access;

import dev.arak.matrix.SparseLayout;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.internal.Handover;
import dev.arak.matrix.internal.Share;
import dev.arak.matrix.internal.SparseArrays;
import dev.arak.threads.Workers;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A matrix that takes new values in place, in the order of a layout. Nobody may read it meanwhile. */
public final class LayoutValues {
    private static final double[] NONE = {};

    public final SparseLayout layout;
    public final SparseMatrix matrix;
    public final SparseStorage storage;

    /** Where values are summed and tested, so that bad ones leave the matrix as it was. */
    private final SparseArrays staged;

    private final double[] scratch;
    private final Share[] shares;
    private final Runnable staging;
    private final Runnable copying;

    /** Of the call under way. */
    private double[] real = NONE;

    private double @Nullable [] imaginary;

    /** @throws IllegalArgumentException as {@link SparseLayout#matrix(double[], double[])} does */
    public LayoutValues(SparseLayout layout, double[] real, double @Nullable [] imaginary, Workers workers) {
        this.layout = layout;
        matrix = imaginary == null ? layout.matrix(real) : layout.matrix(real, imaginary);
        storage = SparseStorage.of(matrix);
        staged = Handover.sparse().arraysOf(storage.copy().adopt());
        scratch = new double[matrix.symmetry() == Symmetry.GENERAL ? 0 : matrix.storedEntries()];
        shares = new Share[workers.parts(layout.entries())];
        workers.loop(shares.length, part -> shares[part] = Handover.layout().share(layout, part, shares.length))
                .run();
        staging = workers.loop(shares.length, part -> stage(shares[part]));
        copying = workers.loop(shares.length, this::copy);
    }

    /** Takes values of the same kind as the first, with the same refusals, and allocates nothing. An interrupt may leave some of the old ones. */
    public void set(double[] newReal, double @Nullable [] newImaginary) {
        real = newReal;
        imaginary = newImaginary;
        try {
            staging.run();
        } catch (IllegalArgumentException anyFault) {
            stage(Handover.layout().share(layout, 0, 1)); // It names the first.
            throw anyFault;
        } finally {
            real = NONE;
            imaginary = null;
        }
        copying.run();
    }

    private void stage(Share share) {
        Handover.layout().fill(layout, real, imaginary, staged, scratch, share);
    }

    private void copy(int part) {
        int from = storage.columnStarts()[shares[part].fromColumn()];
        int length = storage.columnStarts()[shares[part].toColumn()] - from;
        System.arraycopy(staged.real(), from, storage.real(), from, length);
        if (matrix.isComplex()) {
            System.arraycopy(
                    Objects.requireNonNull(staged.imaginary()),
                    from,
                    Objects.requireNonNull(storage.imaginary()),
                    from,
                    length);
        }
    }
}
