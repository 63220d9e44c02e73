package dev.arak.kernels.fp64.dense;

import dev.arak.kernels.fp64.micro.Sliver;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a compressed panel, as X·Y or in full. X is real in every arithmetic: a complex block is compressed as
 * the real one of twice the width that its planes make. That may double the rank, but halves what each rank costs.
 *
 * @param first the first of the panel's rows below its head that it has
 * @param x of {@code rows} × {@code rank}, with orthonormal columns; null for a block that is held in full
 * @param y of {@code rank} × the panel's columns; or the block itself, and then {@code rank} is {@code rows}
 */
public record RowBlock(
        int first, int rows, int rank, @Nullable Block x, Block y) {
    public int end() {
        return first + rows;
    }

    /** The array elements that it takes. */
    public long length() {
        return (long) Sliver.count(rank) * y.stride + (x == null ? 0 : (long) Sliver.count(rows) * x.stride);
    }
}
