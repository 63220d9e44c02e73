package dev.arak.kernels.fp64.inverse;

import dev.arak.kernels.Complex;
import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.factor.FactorShape;
import dev.arak.kernels.fp64.store.PanelView;
import java.util.Arrays;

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
    private final double[][] values;
    private final int[] sizes;

    InversePanels(FactorShape shape) {
        layout = shape.layout();
        planes = shape.planes();
        sides = shape.form().triangles();
        sign = shape.form().conjugates() ? -1 : 1;
        values = new double[layout.panels()][];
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
        values[panel] =
                new double[Math.toIntExact((long) sides * view.size() * (view.size() + layout.below(panel)) * planes)];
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

    double[] values(int panel) {
        return values[panel];
    }

    /** Where a column begins among the panel's values. */
    int column(int panel, int side, int column) {
        return (side % sides * sizes[panel] + column) * (sizes[panel] + layout.below(panel)) * planes;
    }

    /** What a side's stored imaginary parts are to be multiplied by. */
    int sign(int side) {
        return side == 0 ? 1 : sign;
    }

    void set(int panel, int side, int row, int column, double re, double im) {
        int at = column(panel, side, column) + row * planes;
        values[panel][at] = re;
        if (planes == 2) {
            values[panel][at + 1] = sign(side) * im;
        }
    }

    Complex entry(int unknown, int equation) {
        int side = panelOf[equation] <= panelOf[unknown] ? 0 : 1;
        int across = side == 0 ? equation : unknown;
        int down = side == 0 ? unknown : equation;
        int panel = panelOf[across];
        int row = panelOf[down] == panel ? position[1 - side][down] : sizes[panel] + layout.rowsBefore(panel, down);
        int at = column(panel, side, position[side][across]) + row * planes;
        return new Complex(values[panel][at], planes == 1 ? 0 : sign(side) * values[panel][at + 1]);
    }
}
