package dev.arak.kernels.factor;

import java.nio.ByteBuffer;

/**
 * A factor's panels as the bytes that a device works on: the slivers of L, then for LU those of U, and for a final
 * panel then {@link #PIVOT_REALS} numbers for each column of D. Each method starts at its buffer's position.
 */
public interface PanelImages {
    /** A column's diagonal entry, its coupling in a 2×2 pivot, both as two parts, and the direction of its partner. */
    int PIVOT_REALS = 5;

    /** The columns of a final panel. */
    int columns(int panel);

    /** The order of a final panel's diagonal block. */
    int head(int panel);

    /** Whether a panel, whose children are final, has columns of theirs to take in. Only the host can do that. */
    boolean inherits(int panel);

    void writeFinal(int panel, ByteBuffer to);

    /** Makes a panel final with a device's result, which has its pivots on the diagonal and in their order. */
    void readFinal(int panel, ByteBuffer from);

    /** Adds a device's sums to a tile, or if not {@code adds} sets the tile to them. */
    void readTile(int panel, int fromRow, int toRow, boolean adds, ByteBuffer from);
}
