package dev.arak.solver.symbolic;

import static dev.arak.kernels.bytes.Decoder.require;

import dev.arak.kernels.EntryMap;
import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A panel layout as bytes. What is read has every property that the kernels and the planner rely on. */
public final class LayoutCodec {
    /** No release makes a wider panel. */
    private static final int WIDEST_PANEL = 1024;

    private LayoutCodec() {}

    public static void write(PanelLayout layout, Encoder out) {
        out.putArray(IntStream.rangeClosed(0, layout.panels())
                .map(layout::firstColumn)
                .toArray());
        out.putArray(
                IntStream.rangeClosed(0, layout.panels()).map(layout::rowStart).toArray());
        out.putArray(layout.rows());
        out.putArray(IntStream.range(0, layout.panels()).map(layout::parent).toArray());
    }

    public static PanelLayout read(int order, Decoder in) {
        int[] firstColumn = in.getIntArray();
        int panels = firstColumn.length - 1;
        require(
                panels >= 0 && firstColumn[0] == 0 && firstColumn[panels] == order,
                "the panels do not cover the columns");
        int[] rowStart = in.getIntArray(panels + 1);
        require(rowStart[0] == 0, "the panels' rows have a gap");
        for (int panel = 0; panel < panels; panel++) {
            require(
                    firstColumn[panel] < firstColumn[panel + 1]
                            && firstColumn[panel + 1] - firstColumn[panel] <= WIDEST_PANEL
                            && rowStart[panel] <= rowStart[panel + 1],
                    "a panel has an impossible size");
        }
        PanelLayout layout =
                new PanelLayout(firstColumn, rowStart, in.getIntArray(rowStart[panels]), in.getIntArray(panels));
        requireNestedRows(layout);
        return layout;
    }

    /**
     * From the last panel back, so that a postorder meets each parent on the path from the root to the panel before. Each
     * row is marked with the deepest panel on that path that has it.
     */
    private static void requireNestedRows(PanelLayout layout) {
        int[] rows = layout.rows();
        int[] deepest = new int[layout.order()];
        for (int panel = layout.panels() - 1, last = -1; panel >= 0; last = panel--) {
            int parent = layout.parent(panel);
            for (; last != parent; last = layout.parent(last)) {
                require(last >= 0, "the panels are not in postorder");
                Arrays.fill(deepest, layout.firstColumn(last), layout.firstColumn(last + 1), -1);
                for (int i = layout.rowStart(last); i < layout.rowStart(last + 1); i++) {
                    deepest[rows[i]] = layout.parent(last);
                }
            }
            require((parent < 0) == (layout.below(panel) == 0), "a panel has rows but no parent, or the reverse");
            for (int i = layout.rowStart(panel), least = layout.firstColumn(panel + 1);
                    i < layout.rowStart(panel + 1);
                    least = rows[i++] + 1) {
                require(
                        rows[i] >= least && rows[i] < deepest.length && deepest[rows[i]] == parent,
                        "a panel has a row out of place");
                deepest[rows[i]] = panel;
            }
            Arrays.fill(deepest, layout.firstColumn(panel), layout.firstColumn(panel + 1), panel);
        }
    }

    /** Requires that the panels have room for every entry of a matrix. */
    public static void requireRoom(PanelLayout layout, EntryMap entries) {
        int[] owner = new int[layout.order()];
        Arrays.fill(owner, -1);
        for (int panel = 0; panel < layout.panels(); panel++) {
            for (int position = 0; position < layout.height(panel); position++) {
                owner[layout.row(panel, position)] = panel;
            }
            for (int entry = entries.columnStart()[layout.firstColumn(panel)];
                    entry < entries.columnStart()[layout.firstColumn(panel + 1)];
                    entry++) {
                int row = entries.row()[entry];
                require(
                        owner[row < 0 ? ~row : row] == panel,
                        "the stored panels have no room for an entry of the matrix");
            }
        }
    }
}
