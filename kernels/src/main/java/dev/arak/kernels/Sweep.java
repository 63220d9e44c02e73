package dev.arak.kernels;

/** A block of right-hand sides on its way through a forward and a backward sweep, in the layout's numbering. */
public interface Sweep {
    /** The most right-hand sides that one sweep should carry. */
    int WIDEST = 32;

    /** Sets an entry of a right-hand side, before any panel has contributed to it. */
    void set(int slot, int rightHandSide, double re, double im);

    /** Sets a range of slots to zero. */
    void clear(int fromSlot, int toSlot);

    /** Adds consecutive slots to those that {@code targets} names. */
    void collect(int fromSlot, int[] targets);

    /** An entry of a solution, after the backward sweep. */
    double real(int unknown, int rightHandSide);

    double imaginary(int unknown, int rightHandSide);

    /** Steps with scratch space of their own, for one thread. */
    Steps steps();

    /** One panel's share of the solve. {@code transposed} exchanges L and U, which solves with Aᵀ for LU. */
    interface Steps {
        /** Applies the panel's columns of D⁻¹·L⁻¹. */
        void forward(int panel, boolean transposed);

        /** Applies the panel's rows of U⁻ᵀ. */
        void backward(int panel, boolean transposed);
    }
}
