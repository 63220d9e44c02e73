package dev.arak.kernels.factor;

import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.PivotException;

/**
 * The steps that make a panel final, as one worker does them. A tile is a range of a panel's rows, counted from the
 * top of its diagonal block; it begins at 0, or a multiple of {@link PanelLayout#ROW_ALIGNMENT} below that block.
 * Workers may treat different tiles of a panel at once, and the result does not depend on where tiles are cut.
 */
public interface PanelKernels {
    /** Selects the tile that {@link #assemble} and {@link #update} write. */
    void open(int panel, int fromRow, int toRow);

    /** Sets the open tile to the matrix's entries. */
    void assemble();

    /**
     * GEMM: subtracts a final panel's contribution from the open tile.
     *
     * @param first the first of the source's rows below its diagonal block that is a column of the open panel
     * @param count how many of them are
     */
    void update(int source, int first, int count);

    /** The three steps below, for a panel that is one tile. */
    void factor(int panel);

    /** POTRF, SYTRF or GETRF of the diagonal block, once that has all its updates. */
    void factorDiagonal(int panel);

    /** TRSM of a tile that has all its updates, after {@link #factorDiagonal}. */
    void solveRows(int panel, int fromRow, int toRow);

    /**
     * Makes the panel final once all its rows are solved. If a pivot turned out too small, or the children passed
     * columns on, this factors the panel anew with whole columns in view, and passes on those that find no pivot.
     *
     * @throws PivotException if the factorization cannot go on
     */
    void finish(int panel);

    /** Brings a final panel into memory, where it will soon be needed. */
    default void fetch(int source) {}
}
