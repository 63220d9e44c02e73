package dev.arak.kernels.fp64.build;

import dev.arak.kernels.EntrySink;
import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.store.Panel;
import dev.arak.kernels.fp64.store.PanelStore;

/** The Schur complement that a partial factorization leaves in its last panels. */
final class Complement {
    private Complement() {}

    static void detach(PanelLayout layout, PanelStore store, int end, EntrySink sink) {
        for (int index = 0; index < layout.panels(); index++) {
            if (layout.firstColumn(index) >= end) {
                read(store.open(index), layout.firstColumn(index), sink);
            } else if (layout.rowsBefore(index, end) < layout.below(index)) {
                clearRows(store.open(index), layout.rowsBefore(index, end));
                store.keep(index);
            }
        }
    }

    private static void clearRows(Panel panel, int from) {
        for (int side = 0; side < panel.form.triangles(); side++) {
            Block block = panel.block(side);
            for (int row = panel.head() + from; row < panel.head() + panel.below; row++) {
                for (int column = 0; column < panel.eliminated; column++) {
                    block.set(block.at(row, column), 0, 0);
                }
            }
        }
    }

    /** The complement is dense, so the panel has every row from its first column on. */
    private static void read(Panel panel, int first, EntrySink sink) {
        for (int j = 0; j < panel.size; j++) {
            int diagonal = panel.lower.at(j, j);
            sink.accept(first + j, first + j, panel.lower.re(diagonal), panel.sign < 0 ? 0 : panel.lower.im(diagonal));
            for (int i = j + 1; i < panel.size + panel.below; i++) {
                int row = i < panel.size ? i : panel.head() + i - panel.size;
                int lower = panel.lower.at(row, j);
                int upper = panel.upper.at(row, j);
                sink.accept(first + i, first + j, panel.lower.re(lower), panel.lower.im(lower));
                sink.accept(first + j, first + i, panel.upper.re(upper), panel.sign * panel.upper.im(upper));
            }
        }
    }
}
