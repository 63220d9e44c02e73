package dev.arak.kernels.fp64.build;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.kernels.factor.PanelImages;
import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.store.Panel;
import dev.arak.kernels.fp64.store.PanelCodec;
import dev.arak.kernels.fp64.store.PanelStore;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;

/** Copies panels to and from a device's staging buffer. Both sides use one layout, so the blocks go as they are. */
final class Images implements PanelImages {
    private final PackedBuilder builder;
    private final PanelCodec codec;

    Images(PackedBuilder builder) {
        this.builder = builder;
        codec = new PanelCodec(builder.shape);
    }

    @Override
    public int columns(int panel) {
        return builder.store().outline(panel).eliminated();
    }

    @Override
    public int head(int panel) {
        return builder.store().outline(panel).size();
    }

    @Override
    public boolean inherits(int panel) {
        return builder.workspaces[panel].hasInherited();
    }

    @Override
    public void writeFinal(int index, ByteBuffer to) {
        try (PanelStore.Pinned pinned = builder.store().pin(index, index + 1)) {
            codec.writeNumbers(pinned.view(index), Encoder.into(to));
        }
    }

    @Override
    public void readFinal(int index, ByteBuffer from) {
        Panel panel = builder.prepared(index);
        panel.start(builder.shape.layout().firstColumn(index));
        codec.readNumbers(panel, panel.size, new Decoder(from));
        builder.store().keep(index);
    }

    @Override
    public void readTile(int index, int fromRow, int toRow, boolean adds, ByteBuffer from) {
        Panel panel = builder.prepared(index);
        DoubleBuffer image = from.asDoubleBuffer();
        for (int side = 0; side < builder.shape.form().triangles(); side++) {
            Block block = panel.block(side);
            int start = block.sliver(Tile.sliverAt(panel, fromRow));
            int end = block.sliver(Tile.sliverAt(panel, toRow));
            if (!adds) {
                image.get(block.data, start, end - start);
            }
            for (int at = start; adds && at < end; at++) {
                block.data[at] += image.get();
            }
        }
    }
}
