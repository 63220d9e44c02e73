package dev.arak.kernels.factor;

import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;

/** A block of right-hand sides on its way through a forward and a backward sweep, in the layout's numbering. */
public interface Sweep {
    /** The most right-hand sides that one sweep should carry. */
    int WIDEST = 32;

    int rightHandSides();

    /** Goes on with another number of right-hand sides, up to the one that it was made for. */
    default void resize(int rightHandSides) {}

    /** The real (0) or the imaginary (1) parts of one right-hand side, and later of its solution. */
    Plane plane(int rightHandSide, int part);

    /** Writes some slots of all right-hand sides, or some unknowns of their solutions, for another rank to read. */
    void write(int[] places, boolean solved, Encoder out);

    void read(int[] places, boolean solved, Decoder in);

    /** Sets a range of slots to zero. */
    void clear(int fromSlot, int toSlot);

    /** Adds consecutive slots to those that {@code targets} names. */
    void collect(int fromSlot, int[] targets);

    /** Makes so many mailboxes, in which the steps of a split panel leave numbers for each other. */
    void reserveMailboxes(int count);

    /** Steps with scratch space of their own, for one thread. */
    Steps steps();

    /** The caller's {@code values[offset + i]} is entry {@code position[i]} of a plane, but for {@code scales[i]·factor}. */
    interface Plane {
        /** Sets the right-hand side from a range of the caller's entries. */
        void load(int from, int to, double[] values, int offset, int[] position, double[] scales, double factor);

        /** Sets a range of the caller's entries from the solution. */
        void store(int from, int to, double[] values, int offset, int[] position, double[] scales, double factor);
    }

    /** The share of the solve that falls to a range of panels. {@code transposed} exchanges L and U, which solves with Aᵀ for LU. */
    interface Steps {
        /** Applies their columns of D⁻¹·L⁻¹, from the first panel on. */
        void forward(int fromPanel, int toPanel, boolean transposed);

        /** Applies their rows of U⁻ᵀ, from the last panel back. */
        void backward(int fromPanel, int toPanel, boolean transposed);

        /** Goes forward through a panel's head alone, and leaves what its rows below are to multiply in its mailbox. */
        void forwardHead(Split split, boolean transposed);

        /** Does the rest for one tile. */
        void forwardTile(Split split, int tile, boolean transposed);

        /** Leaves one tile's products with the later unknowns in its mailbox. */
        void backwardTile(Split split, int tile, boolean transposed);

        /** Adds those up in order, and goes backward through the head. */
        void backwardHead(Split split, boolean transposed);
    }

    /**
     * A large panel whose rows below the head are cut into tiles, at multiples of {@link PanelLayout#ROW_ALIGNMENT}. If it is
     * compressed, its head's steps do all the work.
     *
     * @param mailbox that of its first tile; those of the others follow
     */
    record Split(int panel, int below, int tiles, int mailbox) {

        /** The first of a tile's rows, counted from below the head. */
        public int start(int tile) {
            return tile == tiles ? below : (int) ((long) below * tile / tiles) & -PanelLayout.ROW_ALIGNMENT;
        }
    }
}
