package dev.arak.kernels.fp64.sweep;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;

import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.kernels.factor.FactorShape;
import dev.arak.kernels.factor.Sweep;
import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.dense.Gemv;
import dev.arak.kernels.fp64.dense.RowBlock;
import dev.arak.kernels.fp64.lowrank.BlockGemv;
import dev.arak.kernels.fp64.micro.MicroKernels;
import dev.arak.kernels.fp64.micro.Sliver;
import dev.arak.kernels.fp64.store.PanelStore;
import dev.arak.kernels.fp64.store.PanelView;
import java.util.Arrays;

/**
 * The solve for one right-hand side. It reads each panel once in each direction, and so runs at memory's
 * speed. The vector's entries are gathered and scattered for a whole panel at once, which keeps the reading unbroken.
 */
public final class VectorSweep implements Sweep {
    /** Streams must be long enough for a core to notice them. */
    private static final int BYTES_FOR_STREAMS = 24 << 10;

    private final FactorShape shape;
    private final MicroKernels micro;
    private final PanelStore store;
    private final PanelLayout layout;
    private final int[] slots;
    private final int planes;
    private final Mailboxes mailboxes = new Mailboxes();

    /** Each plane by equation, and by unknown; the same arrays unless rows are exchanged. */
    private final double[][] y;

    private final double[][] x;

    public VectorSweep(FactorShape shape, MicroKernels micro, PanelStore store, int[] slots, int slotCount) {
        this.shape = shape;
        this.micro = micro;
        this.store = store;
        this.slots = slots;
        layout = shape.layout();
        planes = shape.planes();
        y = new double[planes][slotCount];
        x = shape.form().triangles() == 2 ? new double[planes][layout.order()] : y;
    }

    @Override
    public int rightHandSides() {
        return 1;
    }

    @Override
    public Plane plane(int rightHandSide, int part) {
        return StridedPlane.of(y[part], x[part], 0, 1);
    }

    @Override
    public void write(int[] places, boolean solved, Encoder out) {
        for (double[] plane : solved ? x : y) {
            Places.write(plane, 0, 1, places, out);
        }
    }

    @Override
    public void read(int[] places, boolean solved, Decoder in) {
        for (double[] plane : solved ? x : y) {
            Places.read(plane, 0, 1, places, in);
        }
    }

    @Override
    public void clear(int fromSlot, int toSlot) {
        for (double[] plane : y) {
            Arrays.fill(plane, fromSlot, toSlot, 0);
        }
    }

    @Override
    public void collect(int fromSlot, int[] targets) {
        for (double[] plane : y) {
            add(plane, fromSlot, targets.length, plane, targets, 0);
        }
    }

    @Override
    public void reserveMailboxes(int count) {
        mailboxes.reserve(count);
    }

    @Override
    public Steps steps() {
        return new VectorSteps();
    }

    private static void add(double[] values, int at, int count, double[] vector, int[] indices, int from) {
        for (int i = 0; i < count; i++) {
            vector[indices[from + i]] += values[at + i];
        }
    }

    private static void gather(double[] values, int at, int count, double[] vector, int[] indices, int from) {
        for (int i = 0; i < count; i++) {
            values[at + i] = vector[indices[from + i]];
        }
    }

    private static void scatter(double[] values, int at, int count, double[] vector, int[] indices) {
        for (int i = 0; i < count; i++) {
            vector[indices[i]] = values[at + i];
        }
    }

    private final class VectorSteps implements Steps {

        private final Gemv gemv = new Gemv(micro, planes);
        private final ReadAhead ahead = new ReadAhead(shape);
        private final BlockGemv blocks = new BlockGemv(micro, gemv, planes);
        private final SmallSweep small = new SmallSweep(shape, slots, y[0], x[0]);

        /** The vector on the open panel's padded rows: its real plane, and {@link #height} further on the imaginary. */
        private double[] part = {};

        private int height;

        /** The rows that are held in slivers: in a compressed panel only the head. */
        private int whole;

        /** The rows below the head that the present step takes, counted from there. */
        private int fromBelow;

        private int toBelow;

        /** The last of them, from this padded row on, are read as streams of {@link #streamRows} each. */
        private int firstStreamed;

        private int streamRows;

        private double[] scaled = {};

        /** The products of U's planes with the real and with the imaginary plane of x. */
        private final double[][] sums = new double[planes][0];

        private void open(int index, PanelView panel, int from, int to) {
            whole = panel.slivers() * ROWS;
            height = panel.hasBlocks() ? whole + layout.below(index) + ROWS : whole;
            fromBelow = from;
            toBelow = to;
            int rows = panel.hasBlocks() ? 0 : to - from;
            boolean large = (long) rows * panel.eliminated() * planes * Double.BYTES > BYTES_FOR_STREAMS;
            streamRows = large ? Sliver.count(rows) / micro.streams() * ROWS : 0;
            firstStreamed = panel.head() + from + Sliver.padded(rows) - micro.streams() * streamRows;
            part = Sliver.atLeast(part, planes * height);
            for (int at = 0; at < planes * height; at += height) {
                Arrays.fill(part, at, at + panel.head(), 0);
                Arrays.fill(part, at + panel.head() + from, at + Math.min(height, panel.head() + to + 2 * ROWS), 0);
            }
        }

        /** The rows that go with the head of a split panel. */
        private int withHead(Split split, PanelView panel) {
            return panel.hasBlocks() ? split.below() : 0;
        }

        @Override
        public void forwardHead(Split split, boolean transposed) {
            try (PanelStore.Pinned panels = store.pin(split.panel(), split.panel() + 1)) {
                PanelView panel = panels.view(split.panel());
                forwardLarge(split.panel(), panel, withHead(split, panel), transposed);
                mailboxes.put(split.mailbox(), 0, gemv.conjugate(), panel.eliminated() * planes);
            }
        }

        @Override
        public void forwardTile(Split split, int tile, boolean transposed) {
            try (PanelStore.Pinned panels = store.pin(split.panel(), split.panel() + 1)) {
                PanelView panel = panels.view(split.panel());
                if (!panel.hasBlocks()) {
                    open(split.panel(), panel, split.start(tile), split.start(tile + 1));
                    gemv.setConjugate(mailboxes.get(split.mailbox()), panel.eliminated());
                    subtractBelow(split.panel(), panel, panel.head() + fromBelow, transposed);
                }
            }
        }

        @Override
        public void backwardTile(Split split, int tile, boolean transposed) {
            try (PanelStore.Pinned panels = store.pin(split.panel(), split.panel() + 1)) {
                PanelView panel = panels.view(split.panel());
                if (!panel.hasBlocks()) {
                    open(split.panel(), panel, split.start(tile), split.start(tile + 1));
                    sumBelow(split.panel(), panel, transposed);
                    substituteSlivers(panel.block(transposed ? 0 : 1), panel, firstStreamed, panel.head() + fromBelow);
                    for (int plane = 0; plane < planes; plane++) {
                        mailboxes.put(split.mailbox() + tile, plane * sumsOf(panel), sums[plane], sumsOf(panel));
                    }
                }
            }
        }

        @Override
        public void backwardHead(Split split, boolean transposed) {
            try (PanelStore.Pinned panels = store.pin(split.panel(), split.panel() + 1)) {
                PanelView panel = panels.view(split.panel());
                open(split.panel(), panel, 0, withHead(split, panel));
                sumBelow(split.panel(), panel, transposed);
                for (int tile = 0; !panel.hasBlocks() && tile < split.tiles(); tile++) {
                    for (int plane = 0; plane < planes; plane++) {
                        mailboxes.addTo(sums[plane], split.mailbox() + tile, plane * sumsOf(panel), sumsOf(panel));
                    }
                }
                substituteRest(panel, transposed);
            }
        }

        @Override
        public void forward(int fromPanel, int toPanel, boolean transposed) {
            try (PanelStore.Pinned panels = store.pin(fromPanel, toPanel)) {
                for (int index = fromPanel; index < toPanel; index++) {
                    forward(panels, index, transposed);
                }
            }
        }

        @Override
        public void backward(int fromPanel, int toPanel, boolean transposed) {
            try (PanelStore.Pinned panels = store.pin(fromPanel, toPanel)) {
                for (int index = toPanel - 1; index >= fromPanel; index--) {
                    backward(panels, index, transposed);
                }
            }
        }

        private void forward(PanelStore.Pinned panels, int index, boolean transposed) {
            ahead.reach(panels, index, false);
            if (panels.isRegular(index)) {
                small.forward(panels, index, transposed ? 1 : 0);
            } else {
                forwardLarge(index, panels.view(index), layout.below(index), transposed);
            }
        }

        private void backward(PanelStore.Pinned panels, int index, boolean transposed) {
            ahead.reach(panels, index, true);
            if (panels.isRegular(index)) {
                small.backward(panels, index, transposed ? 0 : 1);
            } else {
                PanelView panel = panels.view(index);
                open(index, panel, 0, layout.below(index));
                sumBelow(index, panel, transposed);
                substituteRest(panel, transposed);
            }
        }

        // A panel's steps are methods of their own: with all their loops in one, the JIT would take ten times as long.
        private void forwardLarge(int index, PanelView panel, int below, boolean transposed) {
            int[] ids = panel.ids(transposed ? 1 : 0);
            open(index, panel, 0, below);
            gemv.reserve(panel.eliminated());
            gatherHead(panel, ids);
            subtractBelow(index, panel, 0, transposed);
            divide(panel);
            handOn(panel, ids, 0);
            if (planes == 2) {
                handOn(panel, ids, 1);
            }
        }

        /** From a padded row on, which may be the head's first. */
        private void subtractBelow(int index, PanelView panel, int top, boolean transposed) {
            Block block = panel.block(transposed ? 1 : 0);
            subtractSlivers(block, top, panel.eliminated(), panel.size());
            subtractStreams(block, panel.eliminated());
            if (panel.hasBlocks()) {
                subtractBlocks(panel.blocks(transposed ? 1 : 0), panel.eliminated());
            }
            int first = layout.rowStart(index) + fromBelow;
            add(part, panel.head() + fromBelow, toBelow - fromBelow, y[0], slots, first);
            if (planes == 2) {
                add(part, height + panel.head() + fromBelow, toBelow - fromBelow, y[1], slots, first);
            }
        }

        private void gatherHead(PanelView panel, int[] ids) {
            gather(part, 0, panel.size(), y[0], ids, 0);
            if (planes == 2) {
                gather(part, height, panel.size(), y[1], ids, 0);
            }
        }

        private void subtractSlivers(Block block, int from, int pivots, int size) {
            for (int top = from; top < firstStreamed; top += ROWS) {
                if (top > 0) {
                    gemv.subtract(block.data, block.rowAt(top), Math.min(top, pivots), part, top, height);
                }
                if (top < pivots) {
                    eliminate(block, top, Math.min(ROWS, pivots - top), Math.min(ROWS, size - top));
                }
            }
        }

        private void subtractStreams(Block block, int pivots) {
            for (int top = firstStreamed; top < firstStreamed + streamRows; top += ROWS) {
                gemv.subtractStreams(block, top, streamRows, pivots, part, height);
            }
        }

        private void subtractBlocks(RowBlock[] below, int pivots) {
            for (RowBlock rows : below) {
                blocks.subtract(rows, pivots, part, whole + rows.first(), height);
            }
        }

        private void divide(PanelView panel) {
            int pivots = panel.eliminated();
            scaled = Sliver.atLeast(scaled, pivots * planes);
            panel.inverse().multiply(gemv.conjugate(), 0, 1, -1, 0, pivots, scaled);
        }

        private void handOn(PanelView panel, int[] ids, int plane) {
            for (int p = 0, pivots = panel.eliminated(); p < pivots; p++) {
                part[plane * height + p] = scaled[p * planes + plane];
            }
            scatter(part, plane * height, panel.size(), y[plane], ids);
        }

        /** Forward substitution with a sliver's triangle, whose pivots go on to multiply the later slivers. */
        private void eliminate(Block block, int top, int pivots, int rows) {
            double[] l = block.data;
            double[] v = part;
            for (int j = 0, at = block.at(top, top); j < pivots; j++, at += planes * ROWS) {
                double re = v[top + j];
                double im = planes == 1 ? 0 : v[height + top + j];
                gemv.set(top + j, re, im);
                for (int i = j + 1; i < rows; i++) {
                    v[top + i] -= l[at + i] * re;
                    if (planes == 2) {
                        v[top + i] += l[at + ROWS + i] * im;
                        v[height + top + i] -= l[at + i] * im + l[at + ROWS + i] * re;
                    }
                }
            }
        }

        private void sumBelow(int index, PanelView panel, boolean transposed) {
            sumBelow(index, panel, transposed, 0);
            if (planes == 2) {
                sumBelow(index, panel, transposed, 1);
            }
        }

        private int sumsOf(PanelView panel) {
            return panel.eliminated() * planes * micro.lanes();
        }

        private void substituteRest(PanelView panel, boolean transposed) {
            int[] unknowns = panel.ids(transposed ? 0 : 1);
            gatherKnown(panel, transposed, 0);
            if (planes == 2) {
                gatherKnown(panel, transposed, 1);
            }
            substituteSlivers(panel.block(transposed ? 0 : 1), panel, firstStreamed, 0);
            scatter(part, 0, panel.eliminated(), x[0], unknowns);
            if (planes == 2) {
                scatter(part, height, panel.eliminated(), x[1], unknowns);
            }
        }

        private void sumBelow(int index, PanelView panel, boolean transposed, int plane) {
            sums[plane] = Sliver.cleared(sums[plane], sumsOf(panel));
            gather(
                    part,
                    plane * height + panel.head() + fromBelow,
                    toBelow - fromBelow,
                    x[plane],
                    layout.rows(),
                    layout.rowStart(index) + fromBelow);
            addStreams(panel.block(transposed ? 0 : 1), panel.eliminated(), plane);
            if (panel.hasBlocks()) {
                addBlocks(panel.blocks(transposed ? 0 : 1), panel.eliminated(), plane);
            }
        }

        private void gatherKnown(PanelView panel, boolean transposed, int plane) {
            int pivots = panel.eliminated();
            int at = plane * height;

            gather(part, at, pivots, y[plane], panel.ids(transposed ? 1 : 0), 0);
            gather(part, at + pivots, panel.size() - pivots, x[plane], panel.ids(transposed ? 0 : 1), pivots);
        }

        private void addStreams(Block block, int pivots, int plane) {
            for (int top = firstStreamed; top < firstStreamed + streamRows; top += ROWS) {
                micro.addTransposedProducts(
                        block.data,
                        block.rowAt(top),
                        streamRows / ROWS * block.stride,
                        pivots * planes,
                        part,
                        plane * height + top,
                        streamRows,
                        sums[plane]);
            }
        }

        private void addBlocks(RowBlock[] below, int pivots, int plane) {
            for (RowBlock rows : below) {
                blocks.addTransposed(rows, pivots, part, plane * height + whole + rows.first(), sums[plane]);
            }
        }

        private void substituteSlivers(Block block, PanelView panel, int end, int first) {
            int sign = panel.sign();
            int pivots = panel.eliminated();
            int size = panel.size();
            for (int top = end - ROWS; top >= first; top -= ROWS) {
                if (top < pivots) {
                    substitute(block, sign, top, Math.min(ROWS, pivots - top), Math.min(ROWS, size - top));
                }
                if (top > 0) {
                    addSliver(block, top, Math.min(top, pivots) * planes);
                }
            }
        }

        private void addSliver(Block block, int top, int depth) {
            micro.addTransposedProduct(block.data, block.rowAt(top), depth, part, top, sums[0]);
            if (planes == 2) {
                micro.addTransposedProduct(block.data, block.rowAt(top), depth, part, height + top, sums[1]);
            }
        }

        /** Backward substitution with a sliver's triangle, less the sums over the later slivers. */
        private void substitute(Block block, int sign, int top, int pivots, int rows) {
            double[] u = block.data;
            double[] v = part;
            for (int j = pivots - 1, at = block.at(top, top + j); j >= 0; j--, at -= planes * ROWS) {
                int column = (top + j) * planes;
                double re = v[top + j] - sum(0, column);
                for (int i = rows - 1; i > j; i--) {
                    re -= u[at + i] * v[top + i];
                }
                if (planes == 2) {
                    double im = v[height + top + j] - sum(1, column) - sign * sum(0, column + 1);
                    re += sign * sum(1, column + 1);
                    for (int i = rows - 1; i > j; i--) {
                        re += sign * u[at + ROWS + i] * v[height + top + i];
                        im -= u[at + i] * v[height + top + i] + sign * u[at + ROWS + i] * v[top + i];
                    }
                    v[height + top + j] = im;
                }
                v[top + j] = re;
            }
        }

        private double sum(int plane, int column) {
            return Gemv.total(sums[plane], column, micro.lanes());
        }
    }
}
