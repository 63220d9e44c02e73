package dev.arak.kernels.fp64.inverse;

import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.micro.Sliver;
import dev.arak.kernels.fp64.store.PanelStore;
import dev.arak.kernels.fp64.store.PanelView;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** A panel's rows past its pivots: those that it delayed, and those below. Z₂₂ is the inverse on them, which its ancestors hold. */
final class Rest {
    int count;
    int delayed;

    private final InversePanels z;

    /** The panel that has each row in its head, in ascending order, and its position there as an equation and as an unknown. */
    private int[] owners = {};

    private final int[][] positions = {{}, {}};
    private int[] offsets = {};

    /** Row t is the layout's {@code rows[start + t]}, unless it was delayed. */
    private int start;

    Rest(InversePanels z) {
        this.z = z;
    }

    /** The parent must be finished. */
    void open(PanelStore store, int panel, PanelView view) {
        PanelLayout layout = z.layout;
        delayed = view.size() - view.eliminated();
        count = delayed + layout.below(panel);
        start = layout.rowStart(panel) - delayed;
        owners = Sliver.atLeast(owners, count);
        offsets = Sliver.atLeast(offsets, count);
        for (int side = 0; side < 2; side++) {
            positions[side] = Sliver.atLeast(positions[side], count);
            for (int t = delayed; t < count; t++) {
                owners[t] = z.panelOf[layout.rows()[start + t]];
                positions[side][t] = z.position[side][layout.rows()[start + t]];
            }
        }
        if (delayed > 0) {
            findInParent(store, layout.parent(panel), view);
        }
    }

    private void findInParent(PanelStore store, int parent, PanelView view) {
        Arrays.fill(owners, 0, delayed, parent);

        for (int side = 0; side < 2; side++) {
            Map<Integer, Integer> places = new HashMap<>();
            for (int i = 0; i < store.outline(parent).size(); i++) {
                places.put(store.outline(parent).ids(side)[i], i);
            }
            for (int t = 0; t < delayed; t++) {
                positions[side][t] = Objects.requireNonNull(places.get(view.ids(side)[view.eliminated() + t]));
            }
        }
    }

    /** Fills a block with some rows and columns of a side of Z₂₂. */
    void gather(int side, int top, int bottom, int left, int right, Block into) {
        into.reshape(bottom - top, right - left);
        copyColumns(side, left, right, top, bottom, into, false);
        copyColumns(1 - side, top, bottom, left, right, into, true);
    }

    /** Copies what the owners of some columns hold of some rows; if {@code transposed}, without their heads. */
    private void copyColumns(int side, int left, int right, int top, int bottom, Block into, boolean transposed) {
        int first = top;
        for (int from = left, to = left; from < right; from = to) {
            int owner = owners[from];
            while (to < right && owners[to] == owner) {
                to++;
            }
            while (first < bottom && owners[first] < owner + (transposed ? 1 : 0)) {
                first++;
            }
            locate(owner, 1 - side, first, bottom);
            for (int row = first, end = first; row < bottom; row = end) {
                Strip strip = z.strip(owner, offsets[row]);
                while (end < bottom && strip.has(offsets[end])) {
                    end++;
                }
                for (int j = from; j < to; j++) {
                    int column = strip.column(side, positions[side][j]);
                    if (transposed) {
                        copyAcross(strip.values(), column, z.sign(side), row, end, into, into.at(j - left, row - top));
                    } else {
                        copyDown(strip.values(), column, z.sign(side), row, end, into, top, into.columnAt(j - left));
                    }
                }
            }
        }
    }

    private void copyAcross(double[] values, int column, int sign, int from, int to, Block into, int at) {
        for (int i = from; i < to; i++, at += into.columnAt(1)) {
            into.set(at, values[column + offsets[i]], z.planes == 1 ? 0 : sign * values[column + offsets[i] + 1]);
        }
    }

    private void copyDown(double[] values, int column, int sign, int from, int to, Block into, int top, int columnAt) {
        for (int i = from; i < to; i++) {
            into.set(
                    into.rowAt(i - top) + columnAt,
                    values[column + offsets[i]],
                    z.planes == 1 ? 0 : sign * values[column + offsets[i] + 1]);
        }
    }

    /** Finds some rows in an ancestor's columns. They mostly follow each other there too. */
    private void locate(int owner, int side, int from, int to) {
        int[] rows = z.layout.rows();
        int origin = z.layout.rowStart(owner);
        for (int i = from, next = origin; i < to; i++) {
            if (owners[i] == owner) {
                offsets[i] = positions[side][i] * z.planes;
            } else {
                next = rows[next] == rows[start + i]
                        ? next
                        : Arrays.binarySearch(rows, next, z.layout.rowStart(owner + 1), rows[start + i]);
                offsets[i] = (z.size(owner) + next++ - origin) * z.planes;
            }
        }
    }
}
