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
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One worker's kernels, with pivoting a posteriori (after Duff, Hogg and Lopez): pivots are chosen within the head,
 * the rows below are solved at full speed, and only then is L held against the threshold. The rare panel that fails
 * is factored again from a backup.
 */
final class PanelWorker implements PanelKernels {
    private static final int LONGEST_FRONT = 1 << 30;

    private final PackedBuilder builder;
    private final PanelLayout layout;
    private final Form form;
    private final MicroKernels micro;
    private final Compressor compressor;
    private final Front front;
    private final Tile tile;
    private final Trsm trsm;
    private final PivotSearch search;
    private final Twins ownBackup;
    private double[] scratch = {};

    PanelWorker(PackedBuilder builder) {
        this.builder = builder;
        layout = builder.shape.layout();
        form = builder.shape.form();
        micro = builder.micro;
        int planes = builder.shape.planes();
        Gemm gemm = new Gemm(micro, planes);
        tile = new Tile(layout, gemm, new BlockProduct(micro, planes), form, planes);
        trsm = new Trsm(micro, planes);
        front = new Front(micro, gemm, form, planes);
        search = new PivotSearch(front, planes);
        ownBackup = new Twins(form, planes);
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
    public void factor(int index) {
        factorDiagonal(index, ownBackup);
        solveRows(index, 0, layout.height(index));
        settle(index);
    }

    @Override
    public void factorDiagonal(int index) {
        factorDiagonal(index, needsBackup() && !isKept(index) ? builder.borrowBackup() : ownBackup);
    }

    private void factorDiagonal(int index, Twins backup) {
        Panel panel = builder.store().open(index);
        Draft draft = builder.drafts[index];
        draft.rejected = draft.hasInherited();
        draft.backup = null;
        if (isKept(index)) {
            panel.eliminated = 0;
            if (draft.rejected) {
                throw new PivotException(draft.takeInherited().get(0).firstUnknown());
            }
            return;
        }
        // A row is seen whole only in the second way of factoring.
        draft.rejected |= builder.pivoting().rook();
        if (needsBackup()) {
            backup.shape(panel.size, panel.below);
            backup.place(Sliver.atLeast(backup.lower.data, backup.length(panel.size)), 0, panel.size);
            backup.copy(panel, 0, Sliver.count(panel.size), 0, panel.size);
            draft.backup = backup;
        }
        if (!draft.rejected) {
            panel.start(layout.firstColumn(index));
            search.factor(panel, builder.pivoting(), false);
            draft.rejected = panel.eliminated < panel.size;
        }
    }

    @Override
    public void solveRows(int index, int fromRow, int toRow) {
        Panel panel = builder.store().open(index);
        Draft draft = builder.drafts[index];
        int from = Tile.sliverAt(panel, Math.max(fromRow, panel.size));
        int to = Tile.sliverAt(panel, toRow);
        int span = micro.span();
        for (int side = 0; side < form.triangles() && from < to && !isKept(index); side++) {
            boolean permuted = !draft.rejected && !panel.keepsOrder(1 - side);
            if (!draft.rejected) {
                trsm.prepare(panel.block(1 - side), panel.size, panel.sign);
            }
            for (int first = from; first < to; first += span) {
                solveSlivers(index, panel, side, first, Math.min(to, first + span), permuted);
            }
        }
    }

    private void solveSlivers(int index, Panel panel, int side, int from, int to, boolean permuted) {
        Draft draft = builder.drafts[index];
        Block block = panel.block(side);
        Twins backup = draft.backup;
        for (int sliver = from; backup != null && sliver < to; sliver++) {
            backup.block(side).copy(sliver, 0, block, sliver, 0, panel.size);
        }
        if (draft.rejected) {
            return;
        }
        for (int sliver = from; permuted && sliver < to; sliver++) {
            permute(block, sliver, panel.ids(1 - side), panel.size, layout.firstColumn(index));
        }
        trsm.solve(block, from, to - from);
        for (int sliver = from; sliver < to; sliver++) {
            int at = block.sliver(sliver);
            trsm.scale(block.data, at, panel.inverse, panel.size);
            if (backup != null
                    && side == 0
                    && !micro.isBounded(
                            block.data,
                            at,
                            panel.size * block.planes,
                            narrow(1 / builder.pivoting().threshold()))) {
                draft.rejected = true;
            }
        }
    }

    private boolean needsBackup() {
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
        Twins backup = builder.drafts[index].backup;
        settle(index);
        if (backup != null) {
            builder.returnBackup(backup);
        }
    }

    private void settle(int index) {
        Panel panel = builder.store().open(index);
        Draft draft = builder.drafts[index];
        Twins backup = draft.backup;
        draft.backup = null;
        if (draft.rejected) {
            factorAgain(index, panel, backup);
        }
        if (builder.shape.compresses(index)) {
            panel.blocks = compressor.compress(layout, index, panel);
            builder.growth.accept(Stream.of(panel.blocks)
                            .flatMap(Stream::of)
                            .mapToLong(RowBlock::length)
                            .sum()
                    * Double.BYTES);
            moveToStore(index, panel, 0);
            builder.spareRoom.add(draft.returnRoom());
        } else if (draft.rejected) {
            moveToStore(index, panel, panel.below);
        }
        builder.store().keep(index);
    }

    /** Moves the eliminated columns out of scratch space, with so many of the rows below the head. */
    private void moveToStore(int index, Panel panel, int below) {
        Twins whole = panel.view();
        panel.shape(panel.size, below);
        builder.growth.accept(builder.store().shortfall(index, panel.eliminated));
        builder.store().place(index, panel.eliminated);
        panel.copy(whole, 0, panel.slivers(), 0, panel.eliminated);
    }

    private void factorAgain(int index, Panel panel, @Nullable Twins backup) {
        if (backup != null) {
            rebuild(index, panel, backup);
            search.factor(panel, builder.pivoting(), true);
        }
        if (panel.eliminated < panel.size) {
            if (backup == null || layout.parent(index) < 0) {
                // A column that is not zero always has a pivot at the root, unless its entries have overflowed.
                panel.noteSize(Double.POSITIVE_INFINITY);
                throw new PivotException(panel.columnIds[panel.eliminated]);
            }
            builder.growth.accept(DelayedColumns.bytes(panel));
            builder.drafts[layout.parent(index)].inherit(new DelayedColumns(index, panel));
        }
    }

    /** Lays the panel out in scratch space, as it was before any pivot, followed by the columns that it inherits. */
    private void rebuild(int index, Panel panel, Twins backup) {
        List<DelayedColumns> inherited = builder.drafts[index].takeInherited();
        int position = backup.size;
        panel.shape(
                position + inherited.stream().mapToInt(DelayedColumns::count).sum(), backup.below);
        growScratch((long) panel.slivers() * Sliver.ROWS * panel.size * form.triangles() * builder.shape.planes());
        Arrays.fill(scratch, 0, panel.length(panel.size), 0);
        panel.place(scratch, 0, panel.size);
        panel.start(layout.firstColumn(index));
        int growth = panel.slivers() - backup.slivers();
        for (int side = 0; side < form.triangles(); side++) {
            for (int sliver = 0; sliver < backup.slivers(); sliver++) {
                int moved = sliver < Sliver.count(backup.size) ? sliver : sliver + growth;
                panel.block(side).copy(moved, 0, backup.block(side), sliver, 0, backup.size);
            }
        }
        for (DelayedColumns columns : inherited) {
            columns.moveInto(panel, position, layout);
            position += columns.count();
            builder.growth.accept(-columns.bytes());
        }
    }

    /** Makes room for a front, and half as much again. */
    private void growScratch(long length) {
        if (length > scratch.length) {
            builder.growth.accept((length + length / 2 - scratch.length) * Double.BYTES);
            if (length > LONGEST_FRONT) {
                throw new OutOfMemoryError("delayed pivots have made a panel too large for one array");
            }
            scratch = Sliver.atLeast(scratch, (int) length);
        }
    }
}
