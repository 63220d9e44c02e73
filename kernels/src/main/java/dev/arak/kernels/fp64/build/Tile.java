package dev.arak.kernels.fp64.build;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;
import static dev.arak.kernels.fp64.micro.Sliver.narrow;

import dev.arak.kernels.Depths;
import dev.arak.kernels.EntryMap;
import dev.arak.kernels.Form;
import dev.arak.kernels.Fp64;
import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.ScaledEntries;
import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.dense.Gemm;
import dev.arak.kernels.fp64.dense.PackedOperand;
import dev.arak.kernels.fp64.dense.RowBlock;
import dev.arak.kernels.fp64.dense.Twins;
import dev.arak.kernels.fp64.lowrank.BlockProduct;
import dev.arak.kernels.fp64.micro.Sliver;
import dev.arak.kernels.fp64.store.Panel;
import dev.arak.kernels.fp64.store.PanelView;
import java.util.Arrays;

/** The rows of a panel that one worker is summing up, from the matrix's entries and the updates of final panels. */
final class Tile {
    private final PanelLayout layout;
    private final Gemm gemm;
    private final BlockProduct product;

    private final int[] depthOf;

    /** For each row of the matrix that the tile has, by its depth, its distance from the start of the panel's blocks. */
    private final int[] offsetOfRow;

    private Panel target;

    /** The target between two factors, which holds on to nothing. */
    private final Panel none;

    private int firstColumn;
    private int fromSliver;
    private int toSliver;

    /** The tile's rows lie in this range of the matrix's. */
    private int lowRow;

    private int highRow;

    /** Of the update under way: where the source's rows begin, and those of them that are the target's columns. */
    private int sourceRows;

    private int facingFirst;
    private int facingCount;

    /** The real operations that compressed sources have spared. */
    long savedOperations;

    Tile(PanelLayout layout, Depths depths, Gemm gemm, BlockProduct product, Form form, int planes) {
        this.product = product;
        this.layout = layout;
        this.gemm = gemm;
        depthOf = depths.ofColumn();
        offsetOfRow = new int[depths.height()];
        none = new Panel(form, planes);
        target = none;
    }

    /** The sliver that a tile beginning or ending at this position of a panel's rows begins or ends at. */
    static int sliverAt(Twins panel, int position) {
        return position == 0 ? 0 : Sliver.count(panel.size) + Sliver.count(position - panel.size);
    }

    void open(int index, Panel panel, int fromRow, int toRow) {
        target = panel;
        firstColumn = layout.firstColumn(index);
        fromSliver = sliverAt(panel, fromRow);
        toSliver = sliverAt(panel, toRow);
        lowRow = layout.row(index, fromRow);
        highRow = layout.row(index, toRow);
        Block block = panel.lower;
        for (int position = fromRow; position < panel.size; position++) {
            offsetOfRow[depthOf[firstColumn + position]] = block.rowAt(position) - block.offset;
        }
        int[] rows = layout.rows();
        for (int i = Math.max(0, fromRow - panel.size), start = layout.rowStart(index); i < toRow - panel.size; i++) {
            offsetOfRow[depthOf[rows[start + i]]] = block.rowAt(panel.head() + i) - block.offset;
        }
    }

    /** Lets go of the last target and the last source. */
    void close() {
        target = none;
        product.close();
    }

    void assemble(ScaledEntries entries) {
        for (int side = 0; side < target.form.triangles(); side++) {
            Block block = target.block(side);
            Arrays.fill(block.data, block.sliver(fromSliver), block.sliver(toSliver), 0);
        }
        for (int column = firstColumn; column < firstColumn + target.size; column++) {
            assemble(entries, column);
        }
    }

    private void assemble(ScaledEntries entries, int column) {

        EntryMap map = entries.map();
        for (int entry = map.columnStart()[column]; entry < map.columnStart()[column + 1]; entry++) {
            boolean mirrored = map.row()[entry] < 0;
            int row = mirrored ? ~map.row()[entry] : map.row()[entry];
            if (row >= lowRow && row < highRow) {
                Block block = mirrored ? target.upper : target.lower;
                @Fp64 double im = entries.imaginary(entry, column);
                block.set(
                        block.offset + offsetOfRow[depthOf[row]] + block.columnAt(column - firstColumn),
                        narrow(entries.real(entry, column)),
                        narrow(mirrored ? target.sign * im : im));
            }
        }
    }

    /** L(tile) -= L(source)·D·U(source)ᵀ, and for LU the same with L and U exchanged. */
    void update(int index, PanelView source, int first, int count) {
        int from = fromSliver == 0 ? first : layout.rowsBefore(index, lowRow);
        int to = highRow == layout.order() ? layout.below(index) : layout.rowsBefore(index, highRow);
        if (from == to || source.eliminated() == 0) {
            return;
        }
        sourceRows = layout.rowStart(index);
        facingFirst = first;
        facingCount = count;
        gemm.mapColumns(layout.rows(), sourceRows + first, count, firstColumn);
        for (int side = 0; side < target.form.triangles(); side++) {
            if (source.hasBlocks()) {
                updateFromBlocks(source, side, from, to);
            } else {
                gemm.operand.packScaled(
                        source.block(1 - side),
                        source.head() + first,
                        count,
                        source.pivots(),
                        0,
                        source.eliminated(),
                        source.sign());
                subtract(source.block(side), -source.head(), gemm.operand, from, to, target.block(side));
            }
        }
    }

    private void updateFromBlocks(PanelView source, int side, int from, int to) {
        int planes = target.lower.planes;
        savedOperations += operations(from, to, source.eliminated() * planes);
        RowBlock[] blocks = source.blocks(side);
        int facing = 0;
        while (blocks[facing].end() <= facingFirst) {
            facing++;
        }
        RowBlock twin = source.blocks(1 - side)[facing];
        if (twin.rank() == 0) {
            return;
        }
        product.face(source, twin, facingFirst, facingCount);
        for (int i = facing; i < blocks.length && blocks[i].first() < to; i++) {
            int low = Math.max(from, blocks[i].first());
            int high = Math.min(to, blocks[i].end());
            if (low < high && blocks[i].rank() > 0) {
                product.prepare(blocks[i], low - blocks[i].first(), high - blocks[i].first());
                subtract(product.a, blocks[i].first(), product.b, low, high, target.block(side));
                savedOperations -= operations(low, high, product.b.depth);
            }
        }
        savedOperations -= product.operations;
        product.operations = 0;
    }

    /** The real operations of {@link #subtract}, but for padding. */
    private long operations(int from, int to, int depth) {
        long inHead = Math.max(0, Math.min(to, facingFirst + facingCount) - from);
        long skipped = inHead * (facingFirst + facingCount - 1 - from) - inHead * (inHead - 1) / 2;
        return 2 * ((long) (to - from) * facingCount - skipped) * target.lower.planes * depth;
    }

    /** Subtracts A·Bᵀ on a range of the source's rows, of which A's row 0 is the one at {@code origin}. */
    private void subtract(Block a, int origin, PackedOperand b, int from, int to, Block into) {
        int[] rows = layout.rows();
        for (int top = origin + ((from - origin) & -ROWS); top < to; top += gemm.span * ROWS) {
            int slivers = Math.min(gemm.span, Sliver.count(to - top));
            for (int i = top; i < top + slivers * ROWS; i++) {
                gemm.rowAt[i - top] = i >= from && i < to ? offsetOfRow[depthOf[rows[sourceRows + i]]] : -1;
            }
            gemm.subtract(a, a.rowAt(top - origin), slivers, b, top - facingFirst, into);
        }
    }
}
