package dev.arak.kernels;

import java.util.Arrays;

/**
 * The shape of a factor: runs of columns, called panels, each dense on its diagonal block and on a list of rows below
 * it. The arrays are shared, and nobody changes them.
 */
public final class PanelLayout {
    /** A tile of a panel begins a multiple of this many rows below the diagonal block, in every arithmetic. */
    public static final int ROW_ALIGNMENT = 16;

    private final int[] firstColumn;
    private final int[] rowStart;
    private final int[] rows;
    private final int[] parent;

    /**
     * Panel p has the columns from {@code firstColumn[p]} to before {@code firstColumn[p + 1]}, and below them the
     * ascending rows from {@code rows[rowStart[p]]} to before {@code rows[rowStart[p + 1]]}. Its parent has each of
     * those rows, as a column or as a row, and is -1 if there are none. The panels are in postorder.
     */
    public PanelLayout(int[] firstColumn, int[] rowStart, int[] rows, int[] parent) {
        this.firstColumn = firstColumn;
        this.rowStart = rowStart;
        this.rows = rows;
        this.parent = parent;
    }

    public int panels() {
        return parent.length;
    }

    public int order() {
        return firstColumn[panels()];
    }

    public int firstColumn(int panel) {
        return firstColumn[panel];
    }

    public int width(int panel) {
        return firstColumn[panel + 1] - firstColumn[panel];
    }

    /** The number of rows below the diagonal block. */
    public int below(int panel) {
        return rowStart[panel + 1] - rowStart[panel];
    }

    public int height(int panel) {
        return width(panel) + below(panel);
    }

    public int rowStart(int panel) {
        return rowStart[panel];
    }

    public int[] rows() {
        return rows;
    }

    public int parent(int panel) {
        return parent[panel];
    }

    /** The row at a position counted from the top of the panel, or the matrix's order for the position past its end. */
    public int row(int panel, int position) {
        if (position < width(panel)) {
            return firstColumn[panel] + position;
        }
        return position < height(panel) ? rows[rowStart[panel] + position - width(panel)] : order();
    }

    /** They are made anew. */
    public Depths depths() {
        return Depths.of(firstColumn, parent);
    }

    /** The panel that has a column. */
    public int panelOf(int column) {
        int found = Arrays.binarySearch(firstColumn, column);
        return found < 0 ? ~found - 1 : found;
    }

    /** How many of the rows below a panel's diagonal block come before the given row. */
    public int rowsBefore(int panel, int row) {
        int found = Arrays.binarySearch(rows, rowStart[panel], rowStart[panel + 1], row);
        return (found < 0 ? ~found : found) - rowStart[panel];
    }

    /** Whether the panels have a place for a position or for its mirror image. */
    public boolean covers(int row, int column) {
        int panel = panelOf(Math.min(row, column));
        int later = Math.max(row, column);
        return later < firstColumn[panel + 1]
                || Arrays.binarySearch(rows, rowStart[panel], rowStart[panel + 1], later) >= 0;
    }
}
