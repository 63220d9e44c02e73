package dev.arak.kernels.fp64.lowrank;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;

import dev.arak.kernels.Compression;
import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.dense.RowBlock;
import dev.arak.kernels.fp64.micro.MicroKernels;
import dev.arak.kernels.fp64.micro.Sliver;
import dev.arak.kernels.fp64.store.Arena;
import dev.arak.kernels.fp64.store.Panel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One worker's means to cut final panels into {@link RowBlock}s, and the memory that they then lie in. */
public final class Compressor {
    /** A block stays whole unless X and Y take less than this share of its room. */
    private static final double WORTHWHILE = Sliver.narrow(0.8);

    private final RankRevealingQr qr;
    private final double tolerance;
    private final Block rowsCut;
    private final Arena arena = new Arena();

    public Compressor(MicroKernels micro, int planes, Compression compression) {
        qr = new RankRevealingQr(micro);
        tolerance = Sliver.narrow(compression.tolerance());
        rowsCut = new Block(planes);
    }

    public void begin() {
        arena.restart();
        qr.operations = 0;
    }

    public long operations() {
        return qr.operations;
    }

    /** The rows below the head, for each side. They share no memory with the panel. */
    public RowBlock[][] compress(PanelLayout layout, int index, Panel panel) {
        RowBlock[][] blocks = new RowBlock[panel.form.triangles()][];
        for (int side = 0; side < blocks.length; side++) {
            List<RowBlock> found = new ArrayList<>();
            for (int first = 0, end; first < panel.below; first = end) {
                end = blockEnd(layout, index, first);
                cut(panel.block(side), panel.head() + first, end - first, panel.eliminated);
                found.add(compressCut(first, end - first, panel.eliminated));
            }
            blocks[side] = found.toArray(RowBlock[]::new);
        }
        return blocks;
    }

    /** A block ends where a later panel's columns do, so the rows that face one target lie in one block. */
    private static int blockEnd(PanelLayout layout, int index, int first) {
        int below = layout.below(index);
        int last = Math.min(below, first + Compression.BLOCK_ROWS) - 1;
        int target = layout.panelOf(layout.rows()[layout.rowStart(index) + last]);
        int end = layout.rowsBefore(index, layout.firstColumn(target + 1));
        return below - end < Compression.BLOCK_ROWS / 2 ? below : end;
    }

    private void cut(Block from, int firstRow, int rows, int columns) {
        rowsCut.reshape(rows, columns);
        double[] source = from.data;
        double[] target = rowsCut.data;
        Arrays.fill(target, rowsCut.sliver(Sliver.count(rows) - 1), rowsCut.sliver(Sliver.count(rows)), 0);
        for (int i = 0; i < rows; i++) {
            int sourceAt = from.rowAt(firstRow + i);
            int targetAt = rowsCut.rowAt(i);
            for (int at = 0; at < rowsCut.stride; at += ROWS) {
                target[targetAt + at] = source[sourceAt + at];
            }
        }
    }

    private RowBlock compressCut(int first, int rows, int columns) {
        int planes = rowsCut.planes;
        int width = columns * planes;
        int rank = width == 0
                ? -1
                : qr.factor(rowsCut, rows, width, tolerance, (int) (WORTHWHILE * rows * width / (rows + width)));
        if (rank < 0) {
            return new RowBlock(first, rows, rows, null, kept(rowsCut, rows, columns));
        }

        Block y = arena.block(rank, columns, planes);
        for (int k = 0; k < rank; k++) {
            for (int j = 0, at = y.rowAt(k); j < width; j++) {
                y.data[at + j * ROWS] = qr.y[k * width + j];
            }
        }
        return new RowBlock(first, rows, rank, kept(qr.x, rows, rank), y);
    }

    private Block kept(Block scratch, int rows, int columns) {
        Block kept = arena.block(rows, columns, scratch.planes);
        for (int sliver = 0; sliver < Sliver.count(rows); sliver++) {
            kept.copy(sliver, 0, scratch, sliver, 0, columns);
        }
        return kept;
    }
}
