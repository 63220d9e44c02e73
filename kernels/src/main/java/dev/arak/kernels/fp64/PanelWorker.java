package dev.arak.kernels.fp64;

import static dev.arak.kernels.fp64.Sliver.narrow;

import dev.arak.kernels.PanelKernels;
import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.PivotException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One worker's kernels, with pivoting a posteriori (after Duff, Hogg and Lopez): pivots are chosen within the head,
 * the rows below are solved at full speed, and only then is L held against the threshold. The rare panel that fails
 * is factored again from a backup.
 */
final class PanelWorker implements PanelKernels {
    final Compressor compressor;
    private final PackedFactor factor;
    private final PanelLayout layout;
    private final Tile tile;
    private final Trsm trsm;
    private final PivotSearch search;
    private final Twins ownBackup;
    private double[] scratch = {};

    PanelWorker(PackedFactor factor) {
        this.factor = factor;
        layout = factor.layout;
        Gemm gemm = new Gemm(factor.micro, factor.planes);
        tile = new Tile(layout, gemm, new BlockProduct(factor.micro, factor.planes), factor.form, factor.planes);
        trsm = new Trsm(factor.micro, factor.planes);
        search = new PivotSearch(new Front(factor.micro, gemm, factor.form, factor.planes), factor.planes);
        ownBackup = new Twins(factor.form, factor.planes);
        compressor = new Compressor(factor.micro, factor.planes, factor.compression);
    }

    void begin() {
        compressor.begin();
        tile.savedOperations = 0;
    }

    long savedOperations() {
        return tile.savedOperations - compressor.operations();
    }

    @Override
    public void open(int panel, int fromRow, int toRow) {
        tile.open(panel, factor.prepared(panel), fromRow, toRow);
    }

    @Override
    public void assemble() {
        tile.assemble(factor.entries());
    }

    @Override
    public void update(int source, int first, int count) {
        tile.update(source, factor.panels[source], first, count);
    }

    @Override
    public void factor(int index) {
        factorDiagonal(index, ownBackup);
        solveRows(index, 0, layout.height(index));
        settle(index);
    }

    @Override
    public void factorDiagonal(int index) {
        Twins spare = factor.spareBackups.poll();
        factorDiagonal(index, spare == null ? new Twins(factor.form, factor.planes) : spare);
    }

    private void factorDiagonal(int index, Twins backup) {
        Panel panel = factor.panels[index];
        panel.rejected = panel.hasInherited();
        panel.backup = null;
        if (isKept(index)) {
            panel.eliminated = 0;
            if (panel.rejected) {
                throw new PivotException(panel.takeInherited().get(0).firstUnknown());
            }
            return;
        }
        if (factor.form.pivots() && factor.pivoting().delays()) {
            backup.shape(panel.size, panel.below);
            backup.place(Sliver.atLeast(backup.lower.data, backup.length(panel.size)), 0, panel.size);
            backup.copy(panel, 0, Sliver.count(panel.size), 0, panel.size);
            panel.backup = backup;
        }
        if (!panel.rejected) {
            panel.start(layout.firstColumn(index));
            search.factor(panel, factor.pivoting(), false);
            panel.rejected = panel.eliminated < panel.size;
        }
    }

    @Override
    public void solveRows(int index, int fromRow, int toRow) {
        Panel panel = factor.panels[index];
        int from = Tile.sliverAt(panel, Math.max(fromRow, panel.size));
        int to = Tile.sliverAt(panel, toRow);
        int span = factor.micro.span();
        for (int side = 0; side < factor.form.triangles() && from < to && !isKept(index); side++) {
            boolean permuted = !panel.rejected && !panel.keepsOrder(1 - side);
            if (!panel.rejected) {
                trsm.prepare(panel.block(1 - side), panel.size, panel.sign);
            }
            for (int first = from; first < to; first += span) {
                solveSlivers(index, side, first, Math.min(to, first + span), permuted);
            }
        }
    }

    private void solveSlivers(int index, int side, int from, int to, boolean permuted) {
        Panel panel = factor.panels[index];
        Block block = panel.block(side);
        Twins backup = panel.backup;
        for (int sliver = from; backup != null && sliver < to; sliver++) {
            backup.block(side).copy(sliver, 0, block, sliver, 0, panel.size);
        }
        if (panel.rejected) {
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
                    && !factor.micro.isBounded(
                            block.data,
                            at,
                            panel.size * block.planes,
                            narrow(1 / factor.pivoting().threshold()))) {
                panel.rejected = true;
            }
        }
    }

    private boolean isKept(int index) {
        return layout.firstColumn(index) >= factor.pivoting().end();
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
        Twins backup = factor.panels[index].backup;
        settle(index);
        if (backup != null) {
            factor.spareBackups.add(backup);
        }
    }

    private void settle(int index) {
        Panel panel = factor.panels[index];
        Twins backup = panel.backup;
        panel.backup = null;
        if (panel.rejected) {
            factorAgain(index, panel, backup);
        }
        if (factor.compression.applies(layout, index)) {
            factor.keepCompressed(index, compressor);
        } else if (panel.rejected) {
            factor.keepEliminated(index);
        }
        factor.publish(index);
    }

    private void factorAgain(int index, Panel panel, @Nullable Twins backup) {
        if (backup != null) {
            rebuild(index, panel, backup);
            search.factor(panel, factor.pivoting(), true);
        }
        if (panel.eliminated < panel.size) {
            if (backup == null || layout.parent(index) < 0) {
                throw new PivotException(panel.columnIds[panel.eliminated]);
            }
            factor.panels[layout.parent(index)].inherit(new DelayedColumns(index, panel));
        }
    }

    /** Lays the panel out in scratch space, as it was before any pivot, followed by the columns that it inherits. */
    private void rebuild(int index, Panel panel, Twins backup) {
        List<DelayedColumns> inherited = panel.takeInherited();
        int position = backup.size;
        panel.shape(
                position + inherited.stream().mapToInt(DelayedColumns::count).sum(), backup.below);
        scratch = Sliver.atLeast(scratch, panel.length(panel.size));
        Arrays.fill(scratch, 0, panel.length(panel.size), 0);
        panel.place(scratch, 0, panel.size);
        panel.start(layout.firstColumn(index));
        int growth = panel.slivers() - backup.slivers();
        for (int side = 0; side < factor.form.triangles(); side++) {
            for (int sliver = 0; sliver < backup.slivers(); sliver++) {
                int moved = sliver < Sliver.count(backup.size) ? sliver : sliver + growth;
                panel.block(side).copy(moved, 0, backup.block(side), sliver, 0, backup.size);
            }
        }
        for (DelayedColumns columns : inherited) {
            columns.moveInto(panel, position, layout);
            position += columns.count();
        }
    }
}
