package dev.arak.kernels.fp64.inverse;

import dev.arak.kernels.Complex;
import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.factor.FactorShape;
import dev.arak.kernels.fp64.store.PanelView;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Z = A⁻¹ on the layout's panels, column after column: all of a head in the order of its pivots, and then the rows below.
 * Side 0 is Z, whose columns are equations, and side 1 is Zᵀ. A column that was delayed has its entries where it was
 * planned too, so the layout alone finds any of them.
 */
final class InversePanels {
    final PanelLayout layout;
    final int planes;
    final int sides;
    final int[] panelOf;

    /** Of each equation (0) and unknown (1) in the head of the panel that was planned for it. */
    final int[][] position;

    private final int sign;

    /** Each panel as one strip. With a file, only those that are being made. */
    private final @Nullable Strip[] whole;

    private final @Nullable StripFile file;
    private final int[] sizes;

    InversePanels(FactorShape shape, @Nullable StripFile file) {
        this.file = file;
        layout = shape.layout();
        planes = shape.planes();
        sides = shape.form().triangles();
        sign = shape.form().conjugates() ? -1 : 1;
        whole = new Strip[layout.panels()];
        sizes = new int[layout.panels()];
        panelOf = new int[layout.order()];
        for (int panel = 0; panel < layout.panels(); panel++) {
            Arrays.fill(panelOf, layout.firstColumn(panel), layout.firstColumn(panel + 1), panel);
        }
        int[] equations = new int[layout.order()];
        position = new int[][] {equations, sides == 2 ? new int[layout.order()] : equations};
    }

    void allocate(int panel, PanelView view) {
        sizes[panel] = view.size();
        int height = (view.size() + layout.below(panel)) * planes;
        whole[panel] = new Strip(
                new double[Math.toIntExact((long) sides * view.size() * height)], sides, view.size(), 0, height);
        for (int side = 0; side < sides; side++) {
            int[] ids = view.ids(side);
            for (int i = 0; i < view.size(); i++) {
                if (ids[i] >= layout.firstColumn(panel)) {
                    position[side][ids[i]] = i;
                }
            }
        }
    }

    int size(int panel) {
        return sizes[panel];
    }

    /** A panel that is being made. */
    Strip whole(int panel) {
        return Objects.requireNonNull(whole[panel]);
    }

    void finish(int panel) {
        if (file != null) {
            file.put(panel, whole(panel));
            whole[panel] = null;
        }
    }

    /** The part of a finished panel that has a row, which is counted in reals. */
    Strip strip(int panel, int row) {
        return file == null ? whole(panel) : file.get(panel, row);
    }

    /** What a side's stored imaginary parts are to be multiplied by. */
    int sign(int side) {
        return side == 0 ? 1 : sign;
    }

    void set(Strip panel, int side, int row, int column, double re, double im) {
        int at = panel.column(side, column) + row * planes;
        panel.values()[at] = re;
        if (planes == 2) {
            panel.values()[at + 1] = sign(side) * im;
        }
    }

    Complex entry(int unknown, int equation) {
        int side = panelOf[equation] <= panelOf[unknown] ? 0 : 1;
        int across = side == 0 ? equation : unknown;
        int down = side == 0 ? unknown : equation;
        int panel = panelOf[across];
        int row = panelOf[down] == panel ? position[1 - side][down] : sizes[panel] + layout.rowsBefore(panel, down);
        Strip strip = strip(panel, row * planes);
        int at = strip.column(side, position[side][across]) + row * planes;
        return new Complex(strip.values()[at], planes == 1 ? 0 : sign(side) * strip.values()[at + 1]);
    }
}
