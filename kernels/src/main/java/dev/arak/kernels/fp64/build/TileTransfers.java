package dev.arak.kernels.fp64.build;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.kernels.factor.PanelTransfers;
import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.pivot.DelayedColumns;
import dev.arak.kernels.fp64.store.Panel;
import java.util.List;

/** Copies tiles and delayed columns between ranks. All use one layout, so the blocks go as they are. */
final class TileTransfers implements PanelTransfers {
    /** So many numbers stay in the first cache between being read and being added. */
    private static final int BATCH = 1024;

    private final PackedBuilder builder;

    TileTransfers(PackedBuilder builder) {
        this.builder = builder;
    }

    @Override
    public void writeTile(int index, int fromRow, int toRow, Encoder out) {
        Panel panel = builder.prepared(index);
        for (int side = 0; side < panel.form.triangles(); side++) {
            Block block = panel.block(side);
            int start = block.sliver(Tile.sliverAt(panel, fromRow));
            out.putDoubles(block.data, start, block.sliver(Tile.sliverAt(panel, toRow)) - start);
        }
    }

    @Override
    public void addTile(int index, int fromRow, int toRow, Decoder in) {
        Panel panel = builder.prepared(index);
        double[] batch = new double[BATCH];
        for (int side = 0; side < panel.form.triangles(); side++) {
            Block block = panel.block(side);
            int end = block.sliver(Tile.sliverAt(panel, toRow));
            for (int at = block.sliver(Tile.sliverAt(panel, fromRow)); at < end; at += BATCH) {
                int count = Math.min(BATCH, end - at);
                in.getDoubles(batch, 0, count);
                add(batch, count, block.data, at);
            }
        }
    }

    private static void add(double[] terms, int count, double[] sums, int at) {
        for (int i = 0; i < count; i++) {
            terms[i] += sums[at + i];
        }
        System.arraycopy(terms, 0, sums, at, count);
    }

    @Override
    public void release(int panel) {
        builder.returnRoom(panel);
    }

    @Override
    public void writeDelayed(int panel, Encoder out) {
        List<DelayedColumns> passed = builder.workspaces[panel].takeInherited();
        out.putInt(passed.size());
        for (DelayedColumns columns : passed) {
            columns.write(out);
            builder.growth.accept(-columns.bytes());
        }
    }

    @Override
    public void inheritDelayed(int panel, Decoder in) {
        for (int left = in.getInt(0, panel, "the number of children"); left > 0; left--) {
            DelayedColumns columns = new DelayedColumns(builder.shape, in);
            builder.hasDelays = true;
            builder.growth.accept(columns.bytes());
            builder.workspaces[panel].inherit(columns);
        }
    }
}
