package dev.arak.kernels.fp64.store;

import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.dense.BlockDiagonal;
import dev.arak.kernels.fp64.dense.RowBlock;

/** A final panel, to be read and never written. Side 0 is its part of L, and side 1 its part of U. */
public interface PanelView {
    /** The order of the head: the panel's own columns, and those that its children delayed. */
    int size();

    /** The columns that were eliminated here. The other rows of the head were passed on to the parent. */
    int eliminated();

    /** The rows below the head that {@link #block} has: all of the layout's, or none if the panel is compressed. */
    int below();

    /** The row of {@link #block} at which they begin. */
    int head();

    int slivers();

    /** -1 if U = conj(L), so that the imaginary parts of side 1 are to be negated, and otherwise 1. */
    int sign();

    Block block(int side);

    /** The equation (side 0) or the unknown (side 1) at each position of the head. */
    int[] ids(int side);

    /** The panel's part of D. */
    BlockDiagonal pivots();

    BlockDiagonal inverse();

    boolean hasBlocks();

    /** The rows below the head of a compressed panel. */
    RowBlock[] blocks(int side);

    /** The pivots that static pivoting replaced. */
    int perturbed();

    /** About the least singular value of {@link #pivots}. */
    double smallestPivot();

    int smallestPosition();

    double largestPivot();
}
