package dev.arak.kernels.fp64.store;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;

import dev.arak.kernels.Complex;
import dev.arak.kernels.PairPivot;
import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.kernels.factor.FactorShape;
import dev.arak.kernels.factor.PanelImages;
import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.dense.BlockDiagonal;
import dev.arak.kernels.fp64.dense.RowBlock;
import dev.arak.kernels.fp64.micro.Sliver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A final panel as bytes: its counts, its ids, its numbers, and its blocks if it is compressed. A device is sent the
 * numbers alone. The bytes depend on the factor and on nothing else, such as how its tasks were cut. For one thread.
 */
public final class PanelCodec {
    private static final int PIVOT_REALS = PanelImages.PIVOT_REALS;

    /** Stands for the rank of a block that is held in full. */
    private static final int FULL = -1;

    private final FactorShape shape;
    private final PairPivot pair = new PairPivot();
    private final PanelLayout layout;
    private final int sides;
    private final int planes;
    private final Arena arena = new Arena();
    private double[] scratch = {};

    /** Where each run of numbers began in the panel that is being read. */
    private final List<Long> positions = new ArrayList<>();

    public PanelCodec(FactorShape shape) {
        this.shape = shape;
        layout = shape.layout();
        sides = shape.form().triangles();
        planes = shape.planes();
    }

    /** The array elements that a store has to place for a panel. */
    public int room(PanelView panel) {
        return sides * panel.slivers() * ROWS * panel.eliminated() * planes;
    }

    public void write(PanelView panel, Encoder out) {
        out.putInt(panel.size());
        out.putInt(panel.eliminated());
        out.putInt(panel.perturbed());
        for (int side = 0; side < sides; side++) {
            out.putInts(panel.ids(side), 0, panel.size());
        }
        writeNumbers(panel, out);
        for (int side = 0; panel.hasBlocks() && side < sides; side++) {
            for (RowBlock block : panel.blocks(side)) {
                write(block, out);
            }
        }
    }

    /** Reads a panel into a store that has planned this much room for it, and has it kept. */
    public void read(PanelStore store, int index, int room, Decoder in) {
        int size = in.getInt(layout.width(index), layout.firstColumn(index + 1), "the order of a diagonal block");
        int columns = in.getInt(0, size, "the number of a panel's pivots");
        int perturbed = in.getInt(0, columns, "the number of perturbed pivots");
        Panel panel = store.open(index);
        panel.shape(size, shape.compresses(index) ? 0 : layout.below(index));
        Decoder.require(
                room % (sides * planes) == 0 && room / (sides * planes) == (long) panel.slivers() * ROWS * columns,
                "a panel does not have the size that was announced");
        in.expect((long) room * Double.BYTES + (long) sides * size * Integer.BYTES);
        store.place(index, columns);
        panel.start(layout.firstColumn(index));
        panel.perturbed = perturbed;
        for (int side = 0; side < sides; side++) {
            readIds(panel.ids(side), size, layout.firstColumn(index + 1), in);
        }
        positions.clear();
        positions.add(in.position());
        readNumbers(panel, columns, in);
        if (shape.compresses(index)) {
            panel.blocks = new RowBlock[sides][];
            Arrays.setAll(panel.blocks, side -> readBlocks(layout.below(index), columns, in));
        }
        store.keep(index);
        store.locate(index, positions);
    }

    private static void readIds(int[] ids, int count, int end, Decoder in) {
        in.getInts(ids, 0, count);
        for (int i = 0; i < count; i++) {
            Decoder.require(ids[i] >= 0 && ids[i] < end, "a panel has a pivot that is not its own");
        }
    }

    /** The slivers of L, for LU those of U, and {@link PanelImages#PIVOT_REALS} numbers for each column of D. */
    public void writeNumbers(PanelView panel, Encoder out) {
        int headSlivers = Sliver.count(panel.eliminated());
        for (int side = 0; side < sides; side++) {
            Block block = panel.block(side);
            for (int sliver = 0; sliver < headSlivers; sliver++) {
                writeBelowDiagonal(block, sliver, out);
            }
            out.putDoubles(block.data, block.sliver(headSlivers), (panel.slivers() - headSlivers) * block.stride);
        }
        BlockDiagonal d = panel.pivots();
        scratch = Sliver.atLeast(scratch, PIVOT_REALS * panel.eliminated());
        for (int p = 0; p < panel.eliminated(); p++) {
            put(d.diagonal(p), PIVOT_REALS * p);
            put(d.partner(p) == 0 ? Complex.ZERO : d.coupling(p), PIVOT_REALS * p + 2);
            scratch[PIVOT_REALS * p + 4] = d.partner(p);
        }
        out.putDoubles(scratch, 0, PIVOT_REALS * panel.eliminated());
    }

    /** What the kernels have left on and above the diagonal depends on the processor's tiles, so zeros replace it. */
    private void writeBelowDiagonal(Block block, int sliver, Encoder out) {
        scratch = Sliver.atLeast(scratch, block.stride);
        System.arraycopy(block.data, block.sliver(sliver), scratch, 0, block.stride);
        int first = block.columnAt(sliver * ROWS);
        int end = Math.min(block.stride, first + block.columnAt(ROWS));
        for (int at = first; at < end; at += ROWS) {
            Arrays.fill(scratch, at, at + (at - first) / (planes * ROWS) + 1, 0);
        }
        Arrays.fill(scratch, end, block.stride, 0);
        out.putDoubles(scratch, 0, block.stride);
    }

    /** Fills a panel that has been placed and started. */
    public void readNumbers(Panel panel, int columns, Decoder in) {
        in.getDoubles(panel.lower.data, panel.lower.offset, panel.length(columns));
        scratch = Sliver.atLeast(scratch, PIVOT_REALS * columns);
        in.getDoubles(scratch, 0, PIVOT_REALS * columns);
        while (panel.eliminated < columns) {
            int at = PIVOT_REALS * panel.eliminated;
            if (scratch[at + 4] == 0) {
                panel.setPivot(scratch[at], scratch[at + 1]);
                panel.eliminated++;
            } else {
                Decoder.require(panel.eliminated + 1 < columns, "a 2×2 pivot lacks its second column");
                pair.set(PairPivot.FIRST, scratch[at], scratch[at + 1]);
                pair.set(PairPivot.SECOND, scratch[at + PIVOT_REALS], scratch[at + PIVOT_REALS + 1]);
                pair.set(PairPivot.BELOW, scratch[at + PIVOT_REALS + 2], scratch[at + PIVOT_REALS + 3]);
                pair.invert(panel.sign);
                panel.setPivot(pair);
                panel.eliminated += 2;
            }
        }
    }

    private void put(Complex value, int at) {
        scratch[at] = Sliver.narrow(value.re());
        scratch[at + 1] = Sliver.narrow(value.im());
    }

    private static void write(RowBlock block, Encoder out) {
        Block x = block.x();
        out.putInt(block.rows());
        out.putInt(x == null ? FULL : block.rank());
        if (x != null) {
            out.putDoubles(x.data, x.offset, Sliver.count(block.rows()) * x.stride);
        }
        out.putDoubles(block.y().data, block.y().offset, Sliver.count(block.rank()) * block.y().stride);
    }

    private RowBlock[] readBlocks(int below, int columns, Decoder in) {
        List<RowBlock> blocks = new ArrayList<>();
        for (int first = 0, rows; first < below; first += rows) {
            rows = in.getInt(1, below - first, "the height of a block");
            int rank = in.getInt(FULL, Math.min(rows, columns * planes), "the rank of a block");
            blocks.add(
                    rank == FULL
                            ? new RowBlock(first, rows, rows, null, readBlock(rows, columns, planes, in))
                            : new RowBlock(
                                    first,
                                    rows,
                                    rank,
                                    readBlock(rows, rank, 1, in),
                                    readBlock(rank, columns, planes, in)));
        }
        return blocks.toArray(RowBlock[]::new);
    }

    private Block readBlock(int rows, int columns, int parts, Decoder in) {
        in.expect((long) Sliver.padded(rows) * columns * parts * Double.BYTES);
        Block block = arena.block(rows, columns, parts);
        positions.add(in.position());
        in.getDoubles(block.data, block.offset, Block.length(rows, columns, parts));
        return block;
    }
}
