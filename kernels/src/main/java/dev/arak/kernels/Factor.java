package dev.arak.kernels;

import java.util.function.IntToDoubleFunction;

/** The storage of A = L·D·Uᵀ, which can be filled again and again. It hides the type of its numbers. */
public interface Factor {
    /** Raised whenever the kernels change in speed, so that stored calibrations are measured anew. */
    int KERNEL_VERSION = 3;
    /**
     * Storage for a layout. The large arrays are allocated by the workers that first touch them.
     *
     * @param slack the share by which each panel may grow, through delayed pivots, before it has to move
     * @param vectorized whether to run on the Vector API; see {@link VectorSupport}
     */
    static Factor of(PanelLayout layout, NumberType type, Form form, double slack, boolean vectorized) {
        return of(layout, type, form, slack, vectorized, Compression.NONE);
    }

    /** Storage in which the large panels are compressed as they become final. No device can work on it. */
    static Factor of(
            PanelLayout layout, NumberType type, Form form, double slack, boolean vectorized, Compression compression) {
        return type.single()
                ? new dev.arak.kernels.fp32.PackedFactor(layout, type.complex(), form, slack, vectorized, compression)
                : new dev.arak.kernels.fp64.PackedFactor(layout, type.complex(), form, slack, vectorized, compression);
    }

    /**
     * The bytes that the panels of a layout take if no pivot is delayed.
     *
     * @param share for each panel, how much of its rows below the diagonal block is stored
     */
    static long bytes(PanelLayout layout, NumberType type, Form form, IntToDoubleFunction share) {
        double entries = 0;
        for (int panel = 0; panel < layout.panels(); panel++) {
            int width = layout.width(panel);
            entries += width * (type.padded(width) + share.applyAsDouble(panel) * type.padded(layout.below(panel)));
        }
        return ((long) entries) * form.triangles() * type.bytes();
    }

    /** Begins a factorization, and forgets what an earlier one left, finished or not. */
    void begin(ScaledEntries entries, Pivoting pivoting);

    /** Lets go of what only a factorization under way needs. */
    void end();

    PanelLayout layout();

    Form form();

    /** What {@link #begin} was given. */
    ScaledEntries entries();

    Pivoting pivoting();

    /** The way of panels to and from a device. */
    PanelImages images();

    /** The kernels and the scratch space of one worker; the same object each time. */
    PanelKernels worker(int index);

    /** Takes entries, by their row and column in the factor. */
    interface EntrySink {
        void accept(int row, int column, double re, double im);
    }

    /**
     * After a factorization that stopped at {@link Pivoting#end()}: gives out all of the Schur complement, and zeroes the
     * rows that tie it to the eliminated columns.
     */
    void detachComplement(EntrySink sink);

    /** The bytes that the finished panels take. */
    long bytes();

    /** Whether the finished factor has a block that is not held in full. */
    boolean isCompressed();

    /** The real operations that compression has saved, less those that it took. */
    double savedOperations();

    /** The most right-hand sides that a {@link #sweep} takes. */
    int widestSweep(int slotCount);

    /** What pivoting did in the finished factorization. */
    PivotCounts counts();

    /** The determinant and inertia of the finished factorization. */
    PivotProduct product();

    /**
     * Space for one solve at a time with the finished factor.
     *
     * @param slots for each entry of {@link PanelLayout#rows()}, the slot that collects the forward sweep's
     *     contributions to that row; slot i is unknown i for i below the order
     */
    Sweep sweep(int[] slots, int slotCount, int rightHandSides);
}
