package dev.arak.kernels.fp64;

import dev.arak.kernels.EntrySink;
import dev.arak.kernels.FactorPart;
import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.dense.BlockDiagonal;
import dev.arak.kernels.fp64.store.PanelView;

/** Shows one part of a factor entry by entry, as it is given the panels in their order. */
final class Listing {
    private final PanelLayout layout;
    private final FactorPart part;
    private final EntrySink sink;
    private int pivot;

    Listing(PanelLayout layout, FactorPart part, EntrySink sink) {
        this.layout = layout;
        this.part = part;
        this.sink = sink;
    }

    void show(PanelView panel, int index) {
        for (int p = 0; p < panel.eliminated(); p++, pivot++) {
            switch (part) {
                case PIVOTS -> sink.accept(panel.ids(0)[p], panel.ids(1)[p], 1, 0);
                case DIAGONAL -> showPivot(panel.pivots(), p);
                case LOWER -> showColumn(panel, index, 0, p);
                case UPPER -> showColumn(panel, index, 1, p);
            }
        }
    }

    private void showPivot(BlockDiagonal d, int p) {
        sink.accept(pivot, pivot, d.diagonal(p).re(), d.diagonal(p).im());
        if (d.partner(p) != 0) {
            sink.accept(
                    pivot,
                    pivot + d.partner(p),
                    d.coupling(p).re(),
                    d.coupling(p).im());
        }
    }

    private void showColumn(PanelView panel, int index, int side, int p) {
        Block block = panel.block(side);
        for (int i = p + 1; i < panel.size() + panel.below(); i++) {
            int below = i - panel.size();
            int at = block.at(below < 0 ? i : panel.head() + below, p);
            sink.accept(
                    below < 0 ? panel.ids(side)[i] : layout.rows()[layout.rowStart(index) + below],
                    pivot,
                    block.re(at),
                    (side == 0 ? 1 : panel.sign()) * block.im(at));
        }
    }
}
