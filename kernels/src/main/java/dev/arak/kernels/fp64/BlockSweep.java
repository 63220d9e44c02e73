package dev.arak.kernels.fp64;

import static dev.arak.kernels.fp64.Sliver.ROWS;

import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.Sweep;
import java.util.Arrays;

/**
 * The solve for many right-hand sides. They are the rows of a block whose columns are the unknowns, so the sweeps run
 * on the factorization's own TRSM and GEMM, with the factor as the packed operand.
 */
final class BlockSweep implements Sweep {
    /** The rows of a panel that are packed at a time. */
    private static final int CHUNK = 120;

    private final PackedFactor factor;
    private final PanelLayout layout;
    private final int[] slots;
    private final int planes;
    private final int rightHandSides;

    /** One sliver each, indexed by equation and by unknown; the same blocks unless rows are exchanged. */
    private final Block[] y;

    private final Block[] x;

    BlockSweep(PackedFactor factor, int[] slots, int slotCount, int rightHandSides) {
        this.factor = factor;
        this.slots = slots;
        this.rightHandSides = rightHandSides;
        layout = factor.layout;
        planes = factor.planes;
        y = slivers(rightHandSides, slotCount);
        x = factor.form.triangles() == 2 ? slivers(rightHandSides, layout.order()) : y;
    }

    private Block[] slivers(int rightHandSides, int columns) {
        Block[] blocks = new Block[Sliver.count(rightHandSides)];
        for (int sliver = 0; sliver < blocks.length; sliver++) {
            blocks[sliver] = new Block(planes);
            blocks[sliver].place(new double[Block.length(ROWS, columns, planes)], 0, columns);
        }
        return blocks;
    }

    @Override
    public int rightHandSides() {
        return rightHandSides;
    }

    @Override
    public Plane plane(int rightHandSide, int part) {
        int sliver = rightHandSide / ROWS;
        return new StridedPlane(y[sliver].data, x[sliver].data, part * ROWS + rightHandSide % ROWS, planes * ROWS);
    }

    @Override
    public void clear(int fromSlot, int toSlot) {
        for (Block block : y) {
            Arrays.fill(block.data, block.columnAt(fromSlot), block.columnAt(toSlot), 0);
        }
    }

    @Override
    public void collect(int fromSlot, int[] targets) {
        for (Block block : y) {
            for (int i = 0; i < targets.length; i++) {
                int target = block.columnAt(targets[i]);
                int source = block.columnAt(fromSlot + i);
                for (int k = 0; k < planes * ROWS; k++) {
                    block.data[target + k] += block.data[source + k];
                }
            }
        }
    }

    @Override
    public Steps steps() {
        return new BlockSteps();
    }

    private final class BlockSteps implements Steps {
        private final Gemm gemm = new Gemm(factor.micro, planes);
        private final Trsm trsm = new Trsm(factor.micro, planes);

        /** The right-hand sides at the panel's pivots, and at a chunk of its other rows. */
        private final Block own = new Block(planes);

        private final Block known = new Block(planes);
        private final int[] rowAt = new int[CHUNK];
        private int[] columnAt = {};

        @Override
        public void forward(int index, boolean transposed) {
            Panel panel = factor.panels[index];
            Block block = panel.block(transposed ? 1 : 0);
            int[] ids = panel.ids(transposed ? 1 : 0);
            int pivots = panel.eliminated;
            if (pivots == 0) {
                return;
            }
            open(block, pivots);
            trsm.prepare(block, pivots, 1, false);
            for (int sliver = 0; sliver < y.length; sliver++) {
                for (int p = 0; p < pivots; p++) {
                    own.copy(sliver, p, y[sliver], 0, ids[p], 1);
                }
                trsm.solve(own.data, own.sliver(sliver));
            }
            push(block, pivots, pivots, ids, pivots, panel.size - pivots);
            push(block, pivots, panel.head(), slots, layout.rowStart(index), panel.below);
            for (int sliver = 0; sliver < y.length; sliver++) {
                trsm.scale(own.data, own.sliver(sliver), panel.inverse, pivots, true);
                for (int p = 0; p < pivots; p++) {
                    y[sliver].copy(0, ids[p], own, sliver, p, 1);
                }
            }
        }

        /** Subtracts the products with some rows of L from the slots that those rows belong to. */
        private void push(Block block, int pivots, int firstRow, int[] targets, int from, int rows) {
            gemm.mapSliver(y[0], 0);
            for (int done = 0; done < rows; done += CHUNK) {
                int count = openChunk(block, firstRow + done, rows - done);
                gemm.operand.pack(block, rowAt, count, columnAt, pivots, 1, false);
                gemm.mapColumns(targets, from + done, count, 0);
                for (int sliver = 0; sliver < y.length; sliver++) {
                    gemm.subtract(own.data, own.sliver(sliver), count, y[sliver]);
                }
            }
        }

        /** The panel's unknowns are held last to first, which makes the backward substitution a forward one. */
        @Override
        public void backward(int index, boolean transposed) {
            Panel panel = factor.panels[index];
            Block block = panel.block(transposed ? 0 : 1);
            int[] equations = panel.ids(transposed ? 1 : 0);
            int[] unknowns = panel.ids(transposed ? 0 : 1);
            int pivots = panel.eliminated;
            if (pivots == 0) {
                return;
            }
            open(block, pivots);
            for (int sliver = 0; sliver < y.length; sliver++) {
                for (int p = 0; p < pivots; p++) {
                    own.copy(sliver, pivots - 1 - p, y[sliver], 0, equations[p], 1);
                }
            }
            gemm.mapColumns(pivots - 1, -1, pivots);
            pull(panel, block, pivots, unknowns, pivots, panel.size - pivots);
            pull(panel, block, panel.head(), layout.rows(), layout.rowStart(index), panel.below);
            trsm.prepare(block, pivots, panel.sign, true);
            for (int sliver = 0; sliver < y.length; sliver++) {
                trsm.solve(own.data, own.sliver(sliver));
                for (int p = 0; p < pivots; p++) {
                    x[sliver].copy(0, unknowns[p], own, sliver, pivots - 1 - p, 1);
                }
            }
        }

        /** Subtracts the products of some rows of U with the unknowns that those rows belong to. */
        private void pull(Panel panel, Block block, int firstRow, int[] sources, int from, int rows) {
            for (int done = 0; done < rows; done += CHUNK) {
                int count = openChunk(block, firstRow + done, rows - done);
                // With the tables exchanged, this packs the transpose.
                gemm.operand.pack(
                        block,
                        /* rowAt= */ columnAt,
                        panel.eliminated,
                        /* columnAt= */ rowAt,
                        count,
                        panel.sign,
                        false);
                known.reshape(ROWS, count);
                for (int sliver = 0; sliver < x.length; sliver++) {
                    for (int i = 0; i < count; i++) {
                        known.copy(0, i, x[sliver], 0, sources[from + done + i], 1);
                    }
                    gemm.mapSliver(own, sliver);
                    gemm.subtract(known.data, 0, panel.eliminated, own);
                }
            }
        }

        private void open(Block block, int pivots) {
            own.reshape(y.length * ROWS, pivots);
            columnAt = Sliver.atLeast(columnAt, pivots);
            for (int p = 0; p < pivots; p++) {
                columnAt[p] = block.columnAt(p);
            }
        }

        private int openChunk(Block block, int firstRow, int remaining) {
            int count = Math.min(CHUNK, remaining);
            for (int i = 0; i < count; i++) {
                rowAt[i] = block.rowAt(firstRow + i);
            }
            return count;
        }
    }
}
