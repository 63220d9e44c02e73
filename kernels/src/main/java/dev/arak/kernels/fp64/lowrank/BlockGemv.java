package dev.arak.kernels.fp64.lowrank;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;

import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.dense.Gemv;
import dev.arak.kernels.fp64.dense.RowBlock;
import dev.arak.kernels.fp64.micro.MicroKernels;
import dev.arak.kernels.fp64.micro.Sliver;

/** The products of a {@link RowBlock} with a vector. They touch, and leave as it was, up to a sliver past its rows. */
public final class BlockGemv {
    private final MicroKernels micro;
    private final Gemv gemv;
    private final int planes;

    /** The vector between X and Y. */
    private double[] inner = {};

    private double[] plane = {};

    public BlockGemv(MicroKernels micro, Gemv gemv, int planes) {
        this.micro = micro;
        this.gemv = gemv;
        this.planes = planes;
    }

    /** y -= the block times the vector that the {@link Gemv} holds; y's planes are {@code spacing} apart. */
    public void subtract(RowBlock block, int columns, double[] y, int yAt, int spacing) {
        Block x = block.x();
        if (x == null) {
            subtractY(block, columns, y, yAt, spacing);
            return;
        }
        int padded = Sliver.padded(block.rank());
        inner = Sliver.cleared(inner, planes * padded);
        plane = Sliver.atLeast(plane, padded);
        subtractY(block, columns, inner, 0, padded);
        for (int part = 0; part < planes && padded > 0; part++) {
            for (int k = 0; k < block.rank(); k++) {
                plane[k] = -inner[part * padded + k];
            }
            for (int top = 0; top < block.rows(); top += ROWS) {
                micro.subtractProduct(x.data, x.rowAt(top), block.rank(), plane, y, yAt + part * spacing + top);
            }
        }
    }

    private void subtractY(RowBlock block, int columns, double[] y, int yAt, int spacing) {
        for (int top = 0; top < block.rank(); top += ROWS) {
            gemv.subtract(block.y().data, block.y().rowAt(top), columns, y, yAt + top, spacing);
        }
    }

    /** {@link MicroKernels#addTransposedProduct} for the block and one plane of y. */
    public void addTransposed(RowBlock block, int columns, double[] y, int yAt, double[] sums) {
        Block x = block.x();
        if (x != null && block.rank() > 0) {
            inner = Sliver.cleared(inner, Sliver.padded(block.rank()));
            gemv.transposedProduct(x, block.rows(), block.rank(), y, yAt, inner, 0);
        }
        for (int top = 0; top < block.rank(); top += ROWS) {
            micro.addTransposedProduct(
                    block.y().data,
                    block.y().rowAt(top),
                    columns * planes,
                    x == null ? y : inner,
                    x == null ? yAt + top : top,
                    sums);
        }
    }
}
