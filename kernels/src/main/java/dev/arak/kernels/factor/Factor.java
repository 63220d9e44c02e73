package dev.arak.kernels.factor;

import dev.arak.kernels.EntrySink;
import dev.arak.kernels.FactorPart;
import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.PivotCounts;
import dev.arak.kernels.PivotProduct;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.kernels.disk.ScratchFile;
import org.jspecify.annotations.Nullable;

/** A finished A = L·D·Uᵀ, which any number of threads may read. It hides the type of its numbers, and where they are. */
public interface Factor {
    /** Raised whenever the kernels change in speed, so that stored calibrations are measured anew. */
    int KERNEL_VERSION = 3;

    FactorShape shape();

    /** The bytes that the panels take. */
    long bytes();

    /** Whether some block is not held in full. */
    boolean isCompressed();

    /** What pivoting did. */
    void count(PivotCounts counts);

    /** The determinant and the inertia. All ranks that share a factor ask together, and the root's answer counts. */
    PivotProduct product();

    /** The equations (side 0) or the unknowns (side 1) that a panel passed on to its parent. */
    int[] delayed(int panel, int side);

    /** The most right-hand sides that a {@link #sweep} takes. */
    int widestSweep(int slotCount);

    /**
     * Space for one solve at a time.
     *
     * @param slots for each entry of {@link PanelLayout#rows()}, the slot that collects the forward sweep's
     *     contributions to that row; slot i is unknown i for i below the order
     */
    Sweep sweep(int[] slots, int slotCount, int rightHandSides);

    /** An inverse that is still to be made: on the heap, or in a file with so much of it on the heap. */
    PanelInverse inverse(@Nullable ScratchFile file, long cacheBytes);

    /** Shows a part, in the layout's numbering. Of a compressed factor, only the pivots and the diagonal are whole. */
    void visit(FactorPart part, EntrySink sink);

    /** Writes every panel; the shape is not written. */
    void write(Encoder out);
}
