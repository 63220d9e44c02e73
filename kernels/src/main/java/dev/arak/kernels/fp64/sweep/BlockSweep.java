package dev.arak.kernels.fp64.sweep;

import static dev.arak.kernels.fp64.micro.MicroKernels.QUAD;
import static dev.arak.kernels.fp64.micro.Sliver.ROWS;

import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.kernels.factor.FactorShape;
import dev.arak.kernels.factor.Sweep;
import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.dense.BlockDiagonal;
import dev.arak.kernels.fp64.dense.RowBlock;
import dev.arak.kernels.fp64.micro.MicroKernels;
import dev.arak.kernels.fp64.micro.Sliver;
import dev.arak.kernels.fp64.store.PanelStore;
import dev.arak.kernels.fp64.store.PanelView;
import dev.arak.kernels.fp64.store.Slabs;
import java.util.Arrays;

/**
 * The solve for many right-hand sides. A slot holds all their real parts and then all their imaginary ones, so vectors
 * run across the right-hand sides, and the factor is read entry by entry as it lies, with no packing.
 */
public final class BlockSweep implements Sweep {
    private final FactorShape shape;
    private final PanelStore store;
    private final PanelLayout layout;
    private final MicroKernels micro;
    private final int[] slots;
    private final int slotCount;
    private final int planes;
    private final Mailboxes mailboxes = new Mailboxes();
    private int rightHandSides;

    /** The numbers that the micro-kernels take at once, how many such bands a slot has, and so its length. */
    private final int band;

    private int bands;
    private int pitch;

    /** By equation and by unknown; the same array unless rows are exchanged. */
    private final double[] y;

    private final double[] x;

    public BlockSweep(
            FactorShape shape, MicroKernels micro, PanelStore store, int[] slots, int slotCount, int rightHandSides) {
        this.shape = shape;
        this.micro = micro;
        this.store = store;
        this.slots = slots;
        this.slotCount = slotCount;

        layout = shape.layout();

        planes = shape.planes();
        band = 2 * micro.lanes();
        lay(rightHandSides);
        y = new double[at(slotCount)];
        x = shape.form().triangles() == 2 ? new double[at(layout.order())] : y;
    }

    private void lay(int count) {
        rightHandSides = count;
        bands = (count + band - 1) / band * planes;
        pitch = bands * band;
    }

    /** The lanes that no right-hand side fills must hold zeros, or they would be solved for again and again. */
    @Override
    public void resize(int count) {
        if (count != rightHandSides) {
            lay(count);
            Arrays.fill(y, 0, at(slotCount), 0);
        }
    }

    /** The most right-hand sides whose slots fit one array. */
    public static int widest(FactorShape shape, MicroKernels micro, int slotCount) {
        int band = 2 * micro.lanes();
        return Math.max(1, Math.min(WIDEST, Integer.MAX_VALUE / (slotCount + ROWS) / shape.planes() / band * band));
    }

    private int at(int slot) {
        return Slabs.FIRST_CACHE_LINE + slot * pitch;
    }

    @Override
    public int rightHandSides() {
        return rightHandSides;
    }

    @Override
    public Plane plane(int rightHandSide, int part) {
        return new StridedPlane(y, x) {
            @Override
            int first() {
                return at(0) + part * pitch / 2 + rightHandSide;
            }

            @Override
            int step() {
                return pitch;
            }
        };
    }

    @Override
    public void write(int[] places, boolean solved, Encoder out) {
        Places.write(solved ? x : y, at(0), pitch, places, out);
    }

    @Override
    public void read(int[] places, boolean solved, Decoder in) {
        Places.read(solved ? x : y, at(0), pitch, places, in);
    }

    @Override
    public void clear(int fromSlot, int toSlot) {
        Arrays.fill(y, at(fromSlot), at(toSlot), 0);
    }

    @Override
    public void collect(int fromSlot, int[] targets) {
        for (int i = 0; i < targets.length; i++) {
            micro.addMultiple(1, y, at(fromSlot + i), band, y, at(targets[i]), band, bands);
        }
    }

    @Override
    public void reserveMailboxes(int count) {
        mailboxes.reserve(count);
    }

    @Override
    public Steps steps() {
        return new BlockSteps();
    }

    private final class BlockSteps implements Steps {
        /**
         * A slot's worth for each real column of the open panel, stored band by band, {@link #gap} apart. Forward, they
         * are what the columns multiply: a pivot's value v, and for its imaginary plane i·v. Backward, they are the sums of the
         * columns' products.
         */
        private double[] columns = {};

        private int gap;

        /** What passes between the two factors of a low-rank block, laid out like {@link #columns}. */
        private double[] inner = {};

        private final int[] rowAt = new int[QUAD];
        private final ReadAhead ahead = new ReadAhead(shape);

        private void open(PanelView panel) {
            gap = panel.eliminated() * planes * band;
            columns = Sliver.cleared(columns, bands * gap);
        }

        @Override
        public void forward(int fromPanel, int toPanel, boolean transposed) {
            try (PanelStore.Pinned panels = store.pin(fromPanel, toPanel)) {
                for (int index = fromPanel; index < toPanel; index++) {
                    ahead.reach(panels, index, false);
                    PanelView panel = panels.view(index);
                    forwardHead(index, panel, transposed);
                    subtractBelow(index, panel, 0, panel.below(), transposed);
                }
            }
        }

        @Override
        public void backward(int fromPanel, int toPanel, boolean transposed) {
            try (PanelStore.Pinned panels = store.pin(fromPanel, toPanel)) {
                for (int index = toPanel - 1; index >= fromPanel; index--) {
                    ahead.reach(panels, index, true);
                    PanelView panel = panels.view(index);
                    open(panel);
                    addBelow(index, panel, 0, panel.below(), transposed);
                    backwardHead(index, panel, transposed);
                }
            }
        }

        @Override
        public void forwardHead(Split split, boolean transposed) {
            try (PanelStore.Pinned panels = store.pin(split.panel(), split.panel() + 1)) {
                forwardHead(split.panel(), panels.view(split.panel()), transposed);
                mailboxes.put(split.mailbox(), 0, columns, bands * gap);
            }
        }

        @Override
        public void forwardTile(Split split, int tile, boolean transposed) {
            try (PanelStore.Pinned panels = store.pin(split.panel(), split.panel() + 1)) {
                PanelView panel = panels.view(split.panel());
                open(panel);
                System.arraycopy(mailboxes.get(split.mailbox()), 0, columns, 0, bands * gap);
                subtractBelow(
                        split.panel(),
                        panel,
                        split.start(tile),
                        Math.min(panel.below(), split.start(tile + 1)),
                        transposed);
            }
        }

        @Override
        public void backwardTile(Split split, int tile, boolean transposed) {
            try (PanelStore.Pinned panels = store.pin(split.panel(), split.panel() + 1)) {
                PanelView panel = panels.view(split.panel());
                open(panel);
                addBelow(
                        split.panel(),
                        panel,
                        split.start(tile),
                        Math.min(panel.below(), split.start(tile + 1)),
                        transposed);
                mailboxes.put(split.mailbox() + tile, 0, columns, bands * gap);
            }
        }

        @Override
        public void backwardHead(Split split, boolean transposed) {
            try (PanelStore.Pinned panels = store.pin(split.panel(), split.panel() + 1)) {
                PanelView panel = panels.view(split.panel());
                open(panel);
                for (int tile = 0; tile < split.tiles(); tile++) {
                    mailboxes.addTo(columns, split.mailbox() + tile, 0, bands * gap);
                }
                backwardHead(split.panel(), panel, transposed);
            }
        }

        private void subtractBelow(int index, PanelView panel, int from, int to, boolean transposed) {
            Block block = panel.block(transposed ? 1 : 0);
            for (int top = from, start = layout.rowStart(index); top < to; top += QUAD) {
                mapRows(slots, start + top, start + to);
                subtractFromRows(block, panel.head() + top, panel.eliminated());
            }
        }

        private void addBelow(int index, PanelView panel, int from, int to, boolean transposed) {
            Block block = panel.block(transposed ? 0 : 1);
            for (int top = from, start = layout.rowStart(index); top < to; top += QUAD) {
                mapRows(layout.rows(), start + top, start + to);
                addToColumns(block, panel.head() + top, panel.eliminated());
            }
        }

        /** With the low-rank blocks. */
        private void forwardHead(int index, PanelView panel, boolean transposed) {
            Block block = panel.block(transposed ? 1 : 0);
            int[] ids = panel.ids(transposed ? 1 : 0);
            int pivots = panel.eliminated();
            open(panel);
            for (int top = 0; pivots > 0 && top < panel.size(); top += QUAD) {
                mapRows(ids, top, panel.size());
                subtractFromRows(block, top, Math.min(top, pivots));
                for (int row = top; row < Math.min(top + QUAD, panel.size()); row++) {
                    for (int column = top * planes; column < Math.min(row, pivots) * planes; column++) {
                        addColumn(-block.data[block.rowAt(row) + column * ROWS], column, y, ids[row]);
                    }
                    if (row < pivots) {
                        take(ids[row], row);
                    }
                }
            }

            for (int i = 0; panel.hasBlocks() && pivots > 0 && i < panel.blocks(0).length; i++) {
                subtract(panel.blocks(transposed ? 1 : 0)[i], layout.rowStart(index), pivots);
            }
            for (int p = 0; p < pivots; p++) {
                clear(ids[p], ids[p] + 1);
                addPivot(panel.inverse(), p, false, ids[p]);
                if (panel.inverse().partner(p) != 0) {
                    addPivot(panel.inverse(), p, true, ids[p]);
                }
            }
        }

        private void backwardHead(int index, PanelView panel, boolean transposed) {
            Block block = panel.block(transposed ? 0 : 1);
            int[] equations = panel.ids(transposed ? 1 : 0);
            int[] unknowns = panel.ids(transposed ? 0 : 1);
            int pivots = panel.eliminated();

            for (int i = 0; panel.hasBlocks() && pivots > 0 && i < panel.blocks(0).length; i++) {
                addTransposed(panel.blocks(transposed ? 0 : 1)[i], layout.rowStart(index), pivots);
            }
            for (int top = (panel.size() - 1) & -QUAD; pivots > 0 && top >= 0; top -= QUAD) {
                for (int row = Math.min(top + QUAD, panel.size()) - 1; row >= top; row--) {
                    if (row < pivots) {
                        substitute(row, panel.sign(), equations[row], unknowns[row]);
                    }
                    for (int column = top * planes; column < Math.min(row, pivots) * planes; column++) {
                        double entry = block.data[block.rowAt(row) + column * ROWS];
                        micro.addMultiple(entry, x, at(unknowns[row]), band, columns, column * band, gap, bands);
                    }
                }
                mapRows(unknowns, top, panel.size());
                addToColumns(block, top, Math.min(top, pivots));
            }
        }

        /** Subtracts X·(Y·columns) from the block's rows, or Y·columns if it is held in full. */
        private void subtract(RowBlock block, int panelRows, int pivots) {
            Block left = block.x();
            Block right = block.y();
            int innerGap = openInner(block);
            for (int top = 0; left != null && top < block.rank(); top += QUAD) {
                mapInner(top);
                for (int k = 0; k < bands; k++) {
                    micro.subtractFromRows(
                            right.data,
                            right.rowAt(top),
                            pivots * planes,
                            columns,
                            k * gap,
                            inner,
                            k * innerGap,
                            rowAt);
                }
            }
            for (int i = 0; i < bands * innerGap; i++) {
                inner[i] = -inner[i];
            }
            for (int top = 0; block.rank() > 0 && top < block.rows(); top += QUAD) {
                mapRows(slots, panelRows + block.first() + top, panelRows + block.end());
                if (left == null) {
                    subtractFromRows(right, top, pivots);
                }
                for (int k = 0; left != null && k < bands; k++) {
                    micro.subtractFromRows(
                            left.data, left.rowAt(top), block.rank(), inner, k * innerGap, y, k * band, rowAt);
                }
            }
        }

        /** Adds Yᵀ·(Xᵀ·x) to the columns, or Yᵀ·x if the block is held in full. */
        private void addTransposed(RowBlock block, int panelRows, int pivots) {
            Block left = block.x();
            Block right = block.y();
            int innerGap = openInner(block);
            for (int top = 0; block.rank() > 0 && top < block.rows(); top += QUAD) {
                mapRows(layout.rows(), panelRows + block.first() + top, panelRows + block.end());
                if (left == null) {
                    addToColumns(right, top, pivots);
                }
                for (int k = 0; left != null && k < bands; k++) {
                    micro.addToColumns(
                            left.data, left.rowAt(top), block.rank(), inner, k * innerGap, x, k * band, rowAt);
                }
            }
            for (int top = 0; left != null && top < block.rank(); top += QUAD) {
                mapInner(top);
                for (int k = 0; k < bands; k++) {
                    micro.addToColumns(
                            right.data,
                            right.rowAt(top),
                            pivots * planes,
                            columns,
                            k * gap,
                            inner,
                            k * innerGap,
                            rowAt);
                }
            }
        }

        /** Clears {@link #inner}, and tells how far apart its bands are. */
        private int openInner(RowBlock block) {
            int innerGap = block.x() == null ? 0 : Sliver.padded(block.rank()) * band;
            inner = Sliver.cleared(inner, bands * innerGap);
            return innerGap;
        }

        private void mapInner(int top) {
            for (int i = 0; i < QUAD; i++) {
                rowAt[i] = (top + i) * band;
            }
        }

        /** The last row stands in for those that the quad lacks, where the factor is padded with zeros. */
        private void mapRows(int[] targets, int from, int end) {
            for (int i = 0; i < QUAD; i++) {
                rowAt[i] = at(targets[Math.min(from + i, end - 1)]);
            }
        }

        private void subtractFromRows(Block block, int top, int pivots) {
            for (int k = 0; pivots > 0 && k < bands; k++) {
                micro.subtractFromRows(
                        block.data, block.rowAt(top), pivots * planes, columns, k * gap, y, k * band, rowAt);
            }
        }

        private void addToColumns(Block block, int top, int pivots) {
            for (int k = 0; pivots > 0 && k < bands; k++) {
                micro.addToColumns(block.data, block.rowAt(top), pivots * planes, columns, k * gap, x, k * band, rowAt);
            }
        }

        /** Sets a pivot's columns from its slot. */
        private void take(int slot, int pivot) {
            micro.addMultiple(1, y, at(slot), band, columns, pivot * planes * band, gap, bands);
            if (planes == 2) {
                addTimesI(1, y, at(slot), band, columns, (2 * pivot + 1) * band, gap);
            }
        }

        private void addPivot(BlockDiagonal inverse, int p, boolean coupled, int slot) {
            int column = (coupled ? p + inverse.partner(p) : p) * planes;
            for (int plane = 0; plane < planes; plane++) {
                addColumn(inverse.part(p, coupled, plane), column + plane, y, slot);
            }
        }

        /** The unknown = its equation's value less the pivot's sums. */
        private void substitute(int pivot, int sign, int equation, int unknown) {
            if (x != y) {
                System.arraycopy(y, at(equation), x, at(unknown), pitch);
            }
            addColumn(-1, pivot * planes, x, unknown);
            if (planes == 2) {
                addTimesI(-sign, columns, (2 * pivot + 1) * band, gap, x, at(unknown), band);
            }
        }

        private void addColumn(double weight, int column, double[] target, int slot) {
            micro.addMultiple(weight, columns, column * band, gap, target, at(slot), band, bands);
        }

        /** Adds sign·i times one slot's worth to another. */
        private void addTimesI(int sign, double[] from, int fromAt, int fromGap, double[] to, int toAt, int toGap) {
            int half = bands / 2;
            micro.addMultiple(-sign, from, fromAt + half * fromGap, fromGap, to, toAt, toGap, half);
            micro.addMultiple(sign, from, fromAt, fromGap, to, toAt + half * toGap, toGap, half);
        }
    }
}
