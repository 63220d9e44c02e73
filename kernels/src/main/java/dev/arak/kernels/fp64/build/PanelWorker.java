package dev.arak.kernels.fp64.build;

import static dev.arak.kernels.fp64.micro.Sliver.narrow;

import dev.arak.kernels.Form;
import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.PivotException;
import dev.arak.kernels.factor.PanelKernels;
import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.dense.Gemm;
import dev.arak.kernels.fp64.dense.RowBlock;
import dev.arak.kernels.fp64.dense.Trsm;
import dev.arak.kernels.fp64.dense.Twins;
import dev.arak.kernels.fp64.lowrank.BlockProduct;
import dev.arak.kernels.fp64.lowrank.Compressor;
import dev.arak.kernels.fp64.micro.MicroKernels;
import dev.arak.kernels.fp64.micro.Sliver;
import dev.arak.kernels.fp64.pivot.DelayedColumns;
import dev.arak.kernels.fp64.pivot.Front;
import dev.arak.kernels.fp64.pivot.PivotSearch;
import dev.arak.kernels.fp64.store.Panel;
import dev.arak.kernels.fp64.store.PanelStore;
import java.util.stream.Stream;

/**
 * One worker's kernels, with pivoting a posteriori (after Duff, Hogg and Lopez): pivots are chosen within the head,
 * the rows below are solved at full speed, and only then is L held against the threshold. From the first column that fails, the search goes on with whole columns in view.
 */
final class PanelWorker implements PanelKernels {

    private final PackedBuilder builder;
    private final PanelLayout layout;
    private final Form form;
    private final MicroKernels micro;
    private final Compressor compressor;
    private final Front front;
    private final Tile tile;
    private final Trsm trsm;
    private final PivotSearch search;
    private final Trial ownTrial;
    private double[] scratch = {};

    PanelWorker(PackedBuilder builder) {
        this.builder = builder;
        layout = builder.shape.layout();
        form = builder.shape.form();
        micro = builder.micro;
        int planes = builder.shape.planes();
        Gemm gemm = new Gemm(micro, planes);
        tile = new Tile(layout, builder.depths, gemm, new BlockProduct(micro, planes), form, planes);
        trsm = new Trsm(micro, planes);
        front = new Front(micro, gemm, form, planes);
        search = new PivotSearch(front, planes);
        ownTrial = new Trial(form, planes);
        compressor = new Compressor(micro, planes, builder.shape.compression());
    }

    void begin() {
        compressor.begin();
        tile.savedOperations = 0;
    }

    /** Lets go of all that lies in the factor. */
    void end() {
        compressor.begin();
        tile.close();
        front.close();
    }

    long savedOperations() {
        return tile.savedOperations - compressor.operations();
    }

    @Override
    public void open(int panel, int fromRow, int toRow) {
        tile.open(panel, builder.prepared(panel), fromRow, toRow);
    }

    @Override
    public void assemble() {
        tile.assemble(builder.entries());
    }

    @Override
    public void update(int source, int first, int count) {
        try (PanelStore.Pinned pinned = builder.store().pin(source, source + 1)) {
            tile.update(source, pinned.view(source), first, count);
        }
    }

    @Override
    public void fetch(int source) {
        builder.store().pin(source, source + 1).close();
    }

    @Override
    public void factor(int index) {
        factorDiagonal(index, ownTrial);
        solveRows(index, 0, layout.height(index));
        settle(index);
    }

    @Override
    public void factorDiagonal(int index) {
        factorDiagonal(index, mayDelay() && !isKept(index) ? builder.borrowTrial() : ownTrial);
    }

    private void factorDiagonal(int index, Trial trial) {
        Panel panel = builder.store().open(index);
        PanelWorkspace workspace = builder.workspaces[index];
        workspace.trial = null;
        if (isKept(index)) {
            panel.eliminated = 0;
            if (workspace.hasInherited()) {
                throw new PivotException(workspace.takeInherited().get(0).firstUnknown());
            }
        } else if (mayDelay()) {
            trial.begin(panel, index, workspace.takeInherited(), builder);
            workspace.trial = trial;
            // A row is seen whole only in the second way of factoring.
            if (!builder.pivoting().rook()) {
                search.factorHead(trial.panel, builder.pivoting());
            }
        } else {
            panel.start(layout.firstColumn(index));
            search.factorHead(panel, builder.pivoting());
            if (panel.eliminated < panel.size) {
                throw overflow(panel);
            }
        }
    }

    /** A column that is not zero has a pivot where none may be delayed, unless its entries have overflowed. */
    private static PivotException overflow(Panel panel) {
        panel.noteSize(Double.POSITIVE_INFINITY);
        return new PivotException(panel.columnIds[panel.eliminated]);
    }

    @Override
    public void solveRows(int index, int fromRow, int toRow) {
        Panel planned = builder.store().open(index);
        Trial trial = builder.workspaces[index].trial;
        Panel panel = trial == null ? planned : trial.panel;
        int shift = trial == null ? 0 : trial.shift();
        int from = Tile.sliverAt(planned, Math.max(fromRow, planned.size)) + shift;
        int to = Tile.sliverAt(planned, toRow) + shift;
        int span = micro.span();
        for (int side = 0; side < form.triangles() && from < to && !isKept(index); side++) {
            boolean permuted = !panel.keepsOrder(1 - side);
            trsm.prepare(panel.block(1 - side), panel.eliminated, panel.sign);
            for (int first = from; first < to; first += span) {
                solveSlivers(index, panel, side, first, Math.min(to, first + span), permuted);
            }
        }
    }

    private void solveSlivers(int index, Panel panel, int side, int from, int to, boolean permuted) {
        Trial trial = builder.workspaces[index].trial;
        Block block = panel.block(side);
        if (trial != null) {
            trial.take(side, from, to);
        }
        for (int sliver = from; permuted && sliver < to; sliver++) {
            permute(block, sliver, panel.ids(1 - side), panel.eliminated, layout.firstColumn(index));
        }
        trsm.solve(block, from, to - from);
        for (int sliver = from; sliver < to; sliver++) {
            trsm.scale(block.data, block.sliver(sliver), panel.inverse, panel.eliminated);
            if (trial != null && side == 0) {
                trial.test(sliver, micro, narrow(1 / builder.pivoting().threshold()));
            }
        }
    }

    private boolean mayDelay() {
        return form.pivots() && builder.pivoting().delays();
    }

    private boolean isKept(int index) {
        return layout.firstColumn(index) >= builder.pivoting().end();
    }

    /** Puts a sliver's columns in the order that pivoting gave the head's. */
    private void permute(Block block, int sliver, int[] ids, int count, int firstColumn) {
        scratch = Sliver.atLeast(scratch, block.stride);
        int at = block.sliver(sliver);
        System.arraycopy(block.data, at, scratch, 0, block.stride);
        for (int j = 0; j < count; j++) {
            int from = block.columnAt(ids[j] - firstColumn);
            System.arraycopy(scratch, from, block.data, at + block.columnAt(j), block.columnAt(1));
        }
    }

    @Override
    public void finish(int index) {
        Trial trial = builder.workspaces[index].trial;
        settle(index);
        if (trial != null) {
            builder.returnTrial(trial);
        }
    }

    private void settle(int index) {
        Panel panel = builder.store().open(index);
        PanelWorkspace workspace = builder.workspaces[index];
        Trial trial = workspace.trial;
        workspace.trial = null;
        if (trial != null) {
            trial.end();
            if (panel.eliminated < panel.size) {
                factorRest(index, panel);
            }
        }
        if (builder.shape.compresses(index)) {
            panel.blocks = compressor.compress(layout, index, panel);
            moveToStore(index, panel, 0);
            builder.returnRoom(index);
            if (builder.store().isOnHeap()) {
                builder.growth.accept(Stream.of(panel.blocks)
                                .flatMap(Stream::of)
                                .mapToLong(RowBlock::length)
                                .sum()
                        * Double.BYTES);
            }
        } else if (trial != null && (panel.size > layout.width(index) || panel.eliminated < panel.size)) {
            moveToStore(index, panel, panel.below);
        }
        builder.store().keep(index);
    }

    /** Packs the eliminated columns into the store, with so many of the rows below the head. */
    private void moveToStore(int index, Panel panel, int below) {
        Twins whole = panel.view();
        panel.shape(panel.size, below);
        builder.growth.accept(builder.store().shortfall(index, panel.eliminated));
        builder.store().place(index, panel.eliminated);
        panel.copy(whole, 0, panel.slivers(), 0, panel.eliminated);
    }

    private void factorRest(int index, Panel panel) {
        search.factorRest(panel, builder.pivoting());
        if (panel.eliminated < panel.size) {
            if (layout.parent(index) < 0) {
                throw overflow(panel);
            }
            builder.hasDelays = true;
            builder.growth.accept(DelayedColumns.bytes(panel));
            builder.workspaces[layout.parent(index)].inherit(new DelayedColumns(index, panel));
        }
    }
}
