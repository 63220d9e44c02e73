package dev.arak.kernels.fp64;

import static dev.arak.kernels.fp64.Sliver.narrow;

import dev.arak.kernels.Complex;
import dev.arak.kernels.PanelImages;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;

/** Copies panels to and from a device's staging buffer. Both sides use one layout, so the blocks go as they are. */
final class Images implements PanelImages {
    private final PackedFactor factor;

    Images(PackedFactor factor) {
        this.factor = factor;
    }

    @Override
    public int columns(int panel) {
        return factor.panels[panel].eliminated;
    }

    @Override
    public int head(int panel) {
        return factor.panels[panel].size;
    }

    @Override
    public boolean inherits(int panel) {
        return factor.panels[panel].hasInherited();
    }

    @Override
    public void writeFinal(int index, ByteBuffer to) {
        Panel panel = factor.panels[index];
        DoubleBuffer image = to.asDoubleBuffer();
        image.put(panel.lower.data, panel.lower.offset, panel.length(panel.eliminated));
        for (int p = 0; p < panel.eliminated; p++) {
            Complex diagonal = panel.pivots.diagonal(p);
            Complex coupling = panel.pivots.partner(p) == 0 ? Complex.ZERO : panel.pivots.coupling(p);
            image.put(narrow(diagonal.re())).put(narrow(diagonal.im()));
            image.put(narrow(coupling.re())).put(narrow(coupling.im())).put(panel.pivots.partner(p));
        }
    }

    @Override
    public void readFinal(int index, ByteBuffer from) {
        Panel panel = factor.prepared(index);
        DoubleBuffer image = from.asDoubleBuffer();
        image.get(panel.lower.data, panel.lower.offset, panel.length(panel.size));
        panel.start(factor.layout.firstColumn(index));
        for (int at = image.position(); panel.eliminated < panel.size; at += PIVOT_REALS, panel.eliminated++) {
            panel.setPivot(image.get(at), image.get(at + 1));
        }
        factor.publish(index);
    }

    @Override
    public void readTile(int index, int fromRow, int toRow, boolean adds, ByteBuffer from) {
        Panel panel = factor.prepared(index);
        DoubleBuffer image = from.asDoubleBuffer();
        for (int side = 0; side < factor.form.triangles(); side++) {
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
