package dev.arak.kernels;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** For each panel, the earlier panels that update it, in ascending order. That order fixes the result's bits. */
public final class Updates {
    private final int[] start;
    private final int[] source;
    private final int[] first;
    private final int[] count;

    public Updates(PanelLayout layout, int[] panelOfColumn) {
        start = new int[layout.panels() + 1];
        int[] rows = layout.rows();
        for (int panel = 0; panel < layout.panels(); panel++) {
            for (int i = layout.rowStart(panel), end = layout.rowStart(panel + 1); i < end; ) {
                int target = panelOfColumn[rows[i]];
                start[target]++;
                i = skip(rows, i, end, layout.firstColumn(target + 1));
            }
        }
        for (int panel = 0; panel < layout.panels(); panel++) {
            start[panel + 1] += start[panel];
        }
        source = new int[start[layout.panels()]];
        first = new int[source.length];
        count = new int[source.length];
        for (int panel = layout.panels() - 1; panel >= 0; panel--) {
            enter(layout, panel, panelOfColumn);
        }
    }

    /** Those of the given updates whose sources pass a test. */
    public Updates(Updates all, IntPredicate keeps) {
        int[] kept = IntStream.range(0, all.size())
                .filter(update -> keeps.test(all.source[update]))
                .toArray();
        start = IntStream.of(all.start)
                .map(update -> Arrays.binarySearch(kept, update))
                .map(at -> at < 0 ? ~at : at)
                .toArray();
        source = IntStream.of(kept).map(all::source).toArray();
        first = IntStream.of(kept).map(all::first).toArray();
        count = IntStream.of(kept).map(all::count).toArray();
    }

    private void enter(PanelLayout layout, int panel, int[] panelOfColumn) {
        int[] rows = layout.rows();
        for (int i = layout.rowStart(panel), end = layout.rowStart(panel + 1); i < end; ) {
            int target = panelOfColumn[rows[i]];
            int update = --start[target];
            source[update] = panel;
            first[update] = i - layout.rowStart(panel);
            count[update] = skip(rows, i, end, layout.firstColumn(target + 1)) - i;
            i += count[update];
        }
    }

    /** The first place in a range whose row is at least the limit. */
    private static int skip(int[] rows, int from, int to, int limit) {
        while (from < to && rows[from] < limit) {
            from++;
        }
        return from;
    }

    /** A panel's updates are numbered from here to before the next panel's start. */
    public int start(int panel) {
        return start[panel];
    }

    /** The first of a panel's updates whose source is the given one or later. */
    public int firstFrom(int panel, int firstSource) {
        int found = firstSource == 0
                ? start[panel]
                : Arrays.binarySearch(source, start[panel], start[panel + 1], firstSource);
        return found < 0 ? ~found : found;
    }

    public int source(int update) {
        return source[update];
    }

    /** The first of the source's rows below its diagonal block that is a column of the target. */
    public int first(int update) {
        return first[update];
    }

    /** How many of them are. */
    public int count(int update) {
        return count[update];
    }

    public int size() {
        return source.length;
    }
}
