package dev.arak.kernels.fp64.sweep;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;

import dev.arak.kernels.factor.FactorShape;
import dev.arak.kernels.fp64.store.PanelStore;

/**
 * Brings the short panels that a sweep is about to read into the cache. The sweep itself waits for each line in turn,
 * since it has too much to do between them. Java has no prefetch, so this reads a word of every line.
 */
final class ReadAhead {
    /** It fits any second-level cache. */
    private static final int WINDOW = (64 << 10) / Double.BYTES;

    /** Not for LU, where a sweep needs only half of each panel. */
    private final boolean pays;

    private double[] array = {};
    private int start;

    /** Keeps the compiler from dropping the reads. */
    @SuppressWarnings({"UnusedVariable", "FieldCanBeLocal"})
    private double sum;

    ReadAhead(FactorShape shape) {
        pays = shape.form().triangles() == 1;
    }

    /** Reads a panel with those after it, or if {@code backward} those before it, unless it came with the last. */
    void reach(PanelStore.Pinned panels, int panel, boolean backward) {
        int length = panels.length(panel);
        if (!pays || length == 0 || length > WINDOW / 4) {
            return;
        }
        double[] slab = panels.array(panel);
        int offset = panels.offset(panel);
        if (slab.length >= WINDOW && (slab != array || offset < start || offset + length > start + WINDOW)) {
            array = slab;
            start = Math.max(0, Math.min(slab.length - WINDOW, backward ? offset + length - WINDOW : offset));
            sum += read(slab, start);
        }
    }

    /** As four streams, which a core fetches faster than one. */
    private static double read(double[] a, int from) {
        double total = 0;
        for (int at = from; at < from + WINDOW / 4; at += ROWS) {
            total += a[at] + a[at + WINDOW / 4] + (a[at + WINDOW / 2] + a[at + 3 * WINDOW / 4]);
        }
        return total;
    }
}
