package dev.arak.kernels.offload;

import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.Updates;

/** Work for a device: a range of updates of a tile. */
public record Target(int panel, int fromRow, int toRow, int fromUpdate, int toUpdate, Start start) {
    /** What the updates are subtracted from. The kernels know these by their order. */
    public enum Start {
        SUMS,
        ZERO,
        ENTRIES
    }

    /** A panel from its entries to its last update. */
    static Target whole(PanelLayout layout, Updates updates, int panel) {
        return new Target(
                panel, 0, layout.height(panel), updates.start(panel), updates.start(panel + 1), Start.ENTRIES);
    }

    Target part(int from, int to, Start partStart) {
        return new Target(panel, fromRow, toRow, from, to, partStart);
    }
}
