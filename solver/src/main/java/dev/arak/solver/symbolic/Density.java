package dev.arak.solver.symbolic;

import dev.arak.kernels.PanelLayout;

/** How much of each cell of a square grid the panels cover, in time linear in their row indices and the cells they meet. */
public final class Density {
    private final int order;
    private final int cells;

    private Density(int order, int cells) {
        this.order = order;
        this.cells = cells;
    }

    /** Column after column. */
    public static double[] of(PanelLayout layout, int cells) {
        Density grid = new Density(layout.order(), cells);
        double[] shares = new double[cells * cells];
        for (int panel = 0; cells > 0 && panel < layout.panels(); panel++) {
            int end = layout.firstColumn(panel + 1);
            for (int from = layout.firstColumn(panel), to; from < end; from = to) {
                int cell = grid.cellOf(from);
                to = Math.min(end, grid.start(cell + 1));
                for (int position = from - layout.firstColumn(panel); position < layout.height(panel); position++) {
                    int row = layout.row(panel, position);
                    shares[cell * cells + grid.cellOf(row)] += Math.min(to, row + 1) - from;
                }
            }
        }
        for (int at = 0; at < shares.length; at++) {
            shares[at] /= (double) grid.side(at / cells) * grid.side(at % cells);
        }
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
