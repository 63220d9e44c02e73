package dev.arak.kernels.fp64.lowrank;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;
import static dev.arak.kernels.fp64.micro.Sliver.TILE;

import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.dense.Gemm;
import dev.arak.kernels.fp64.dense.PackedOperand;
import dev.arak.kernels.fp64.dense.RowBlock;
import dev.arak.kernels.fp64.micro.MicroKernels;
import dev.arak.kernels.fp64.micro.Sliver;
import dev.arak.kernels.fp64.store.PanelView;

/**
 * Brings the update (Xᵢ·Yᵢ)·D·(Xⱼ·Yⱼ)ᵀ of two {@link RowBlock}s into the form A·Bᵀ that {@link Gemm} scatters, with the
 * least depth: the core T = Yᵢ·D·Yⱼᵀ is multiplied into whichever X has the higher rank.
 */
public final class BlockProduct {
    private final MicroKernels micro;
    private final int planes;

    /** Yⱼ·Dᵀ and Xⱼ, which serve all blocks i. */
    private final PackedOperand facingY;

    private final PackedOperand facingX;
    private final PackedOperand transposed = new PackedOperand(1);
    private final Block core = new Block(1);
    private final Block folded = new Block(1);

    /** The real rows of {@link #facingY}, and of {@link #facingX} or zero if block j is held in full. */
    private int yRows;

    private int xRows;

    /** The outcome of {@link #prepare}. */
    public Block a = core;

    public PackedOperand b = transposed;

    public long operations;

    public BlockProduct(MicroKernels micro, int planes) {
        this.micro = micro;
        this.planes = planes;
        facingY = new PackedOperand(planes);
        facingX = new PackedOperand(planes);
    }

    /** Takes block j, of which a range of the source's rows is the target's columns. */
    public void face(PanelView source, RowBlock block, int first, int count) {
        Block x = block.x();
        int rows = x == null ? count : block.rank();
        facingY.packScaled(
                block.y(),
                x == null ? first - block.first() : 0,
                rows,
                source.pivots(),
                0,
                source.eliminated(),
                source.sign());
        yRows = rows * planes;
        xRows = x == null ? 0 : count * planes;
        if (x != null) {
            facingX.packReal(x, first - block.first(), count, block.rank());
        }
    }

    /** Sets {@link #a}, on the slivers that have a range of the block's rows, and {@link #b}. */
    public void prepare(RowBlock block, int from, int to) {
        Block x = block.x();
        int rank = block.rank();
        if (x == null) {
            a = xRows == 0 ? block.y() : times(block.y(), from, to, facingY, yRows, core);
            b = xRows == 0 ? facingY : facingX;
            return;
        }
        times(block.y(), 0, rank, facingY, yRows, core);
        if (xRows == 0) {
            a = x;
            b = transpose(core, rank, yRows);
        } else if (rank < yRows) {
            a = x;
            b = transpose(times(core, 0, rank, facingX, xRows, folded), rank, xRows);
        } else {
            a = times(x, from, to, transpose(core, rank, yRows), yRows, folded);
            b = facingX;
        }
    }

    /** Lets go of the last block. */
    public void close() {
        a = core;
    }

    private Block times(Block left, int from, int to, PackedOperand right, int columns, Block product) {
        product.reshape(to, Sliver.tiles(columns) * TILE);
        for (int sliver = from / ROWS; sliver < Sliver.count(to); sliver += micro.span()) {
            for (int j = 0; j < columns; j += TILE) {
                micro.multiply(
                        Math.min(micro.span(), Sliver.count(to) - sliver),
                        left.data,
                        left.sliver(sliver),
                        left.stride,
                        right.data,
                        j * right.depth,
                        right.depth,
                        product.data,
                        product.sliver(sliver) + j * ROWS,
                        product.stride);
            }
        }
        operations += 2L * (to - from) * columns * right.depth;
        return product;
    }

    private PackedOperand transpose(Block block, int rows, int columns) {
        transposed.packTransposed(block, rows, columns);
        return transposed;
    }
}
