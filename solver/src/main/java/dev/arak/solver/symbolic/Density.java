package dev.arak.solver.symbolic;

import dev.arak.kernels.PanelLayout;
import java.util.Arrays;

/** How much of each cell of a square grid a factor covers. */
public final class Density {
    private final int order;
    private final int cells;
    private final double[] covered;

    public Density(int order, int cells) {
        this.order = order;
        this.cells = cells;
        covered = new double[cells * cells];
    }

    /** Marks a range of columns in one row. */
    public void add(int row, int firstColumn, int endColumn) {
        for (int from = firstColumn, to; cells > 0 && from < endColumn; from = to) {
            int cell = cellOf(from);
            to = Math.min(endColumn, start(cell + 1));
            covered[cell * cells + cellOf(row)] += to - from;
        }
    }

    /** Marks the lower triangle's entries in panels, whose first row and column are at the offset. */
    public void add(PanelLayout layout, int offset) {
        for (int panel = 0; panel < layout.panels(); panel++) {
            for (int position = 0; position < layout.height(panel); position++) {
                int row = layout.row(panel, position);
                add(
                        offset + row,
                        offset + layout.firstColumn(panel),
                        offset + Math.min(row + 1, layout.firstColumn(panel + 1)));
            }
        }
    }

    /** Column after column. */
    public double[] shares() {
        double[] shares = new double[covered.length];
        Arrays.setAll(shares, at -> covered[at] / ((double) side(at / cells) * side(at % cells)));
        return shares;
    }

    private int cellOf(int index) {
        return (int) ((long) index * cells / order);
    }

    private int start(int cell) {
        return (int) (((long) cell * order + cells - 1) / cells);
    }

    private int side(int cell) {
        return start(cell + 1) - start(cell);
    }
}
