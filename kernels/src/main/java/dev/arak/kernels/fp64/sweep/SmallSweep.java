package dev.arak.kernels.fp64.sweep;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;

import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.factor.FactorShape;
import dev.arak.kernels.fp64.micro.Sliver;
import dev.arak.kernels.fp64.store.PanelStore;

/**
 * The solve's steps for one right-hand side on small real panels in which pivoting has changed nothing. They are most
 * of a very sparse factor, and too short for loops to repay their start. So this code holds eight rows in registers,
 * and finds a panel by the layout alone, whose arrays stream through the cache as a panel's objects would not.
 */
final class SmallSweep {

    private static final int STRIP = 8;

    private final PanelLayout layout;
    private final int triangles;
    private final int[] slots;
    private final double[] y;
    private final double[] x;

    /** The vector on the open panel's columns, and on its rows below. */
    private final double[] own = new double[PanelStore.WIDEST_REGULAR];

    private double[] below = {};

    /** Of the open panel: its L or its U. */
    private double[] data = {};

    private int offset;
    private int width;

    SmallSweep(FactorShape shape, int[] slots, double[] y, double[] x) {

        this.slots = slots;
        this.y = y;
        this.x = x;
        layout = shape.layout();
        triangles = shape.form().triangles();
    }

    private void open(PanelStore.Pinned panels, int panel, int side) {
        width = layout.width(panel);
        int rows = Sliver.padded(width) + Sliver.padded(layout.below(panel));
        data = panels.array(panel);
        offset = panels.offset(panel) + side * (triangles - 1) * rows * width;
        below = Sliver.atLeast(below, rows);
    }

    private int stripAt(int row) {
        return offset + (row & -ROWS) * width + (row & (ROWS - 1));
    }

    void forward(PanelStore.Pinned panels, int panel, int side) {
        open(panels, panel, side);
        int first = layout.firstColumn(panel);
        for (int top = 0; top < width; top += STRIP) {
            multiply(stripAt(top), top, own, top);
            eliminate(stripAt(top) + top * ROWS, width - top, first, top);
        }
        int rows = layout.below(panel);
        for (int top = 0; top < rows; top += STRIP) {
            multiply(stripAt(Sliver.padded(width) + top), width, below, top);
        }
        for (int i = 0, start = layout.rowStart(panel); i < rows; i++) {
            y[slots[start + i]] -= below[i];
        }
        double[] reciprocals = panels.reciprocals();
        for (int j = 0; j < width; j++) {
            y[first + j] = own[j] * reciprocals[first + j];
        }
    }

    void backward(PanelStore.Pinned panels, int panel, int side) {
        open(panels, panel, side);
        int first = layout.firstColumn(panel);
        int rows = layout.below(panel);
        System.arraycopy(y, first, own, 0, width);
        for (int i = 0; i < STRIP; i++) {
            below[rows + i] = 0;
        }
        int[] unknowns = layout.rows();
        for (int i = 0, start = layout.rowStart(panel); i < rows; i++) {
            below[i] = x[unknowns[start + i]];
        }
        for (int top = (rows - 1) & -STRIP; top >= 0; top -= STRIP) {
            subtractTransposed(stripAt(Sliver.padded(width) + top), width, below, top);
        }
        for (int top = (width - 1) & -STRIP; top >= 0; top -= STRIP) {
            substitute(stripAt(top) + top * ROWS, width - top, top);
            subtractTransposed(stripAt(top), top, own, top);
        }
        System.arraycopy(own, 0, x, first, width);
    }

    /** A strip of the product = the strip's first columns times {@link #own}. */
    private void multiply(int at, int columns, double[] product, int top) {
        double[] a = data;
        double[] v = own;
        double s0 = 0, s1 = 0, s2 = 0, s3 = 0, s4 = 0, s5 = 0, s6 = 0, s7 = 0;
        for (int j = 0; j < columns; j++) {
            int column = at + j * ROWS;
            double weight = v[j];
            s0 += a[column] * weight;
            s1 += a[column + 1] * weight;
            s2 += a[column + 2] * weight;
            s3 += a[column + 3] * weight;
            s4 += a[column + 4] * weight;
            s5 += a[column + 5] * weight;
            s6 += a[column + 6] * weight;
            s7 += a[column + 7] * weight;
        }
        product[top] = s0;
        product[top + 1] = s1;
        product[top + 2] = s2;
        product[top + 3] = s3;
        product[top + 4] = s4;
        product[top + 5] = s5;
        product[top + 6] = s6;
        product[top + 7] = s7;
    }

    /** {@link #own} -= the transpose of the strip's first columns times a strip of a vector. */
    private void subtractTransposed(int at, int columns, double[] vector, int top) {
        double[] a = data;
        double[] v = own;
        double x0 = vector[top], x1 = vector[top + 1], x2 = vector[top + 2], x3 = vector[top + 3];
        double x4 = vector[top + 4], x5 = vector[top + 5], x6 = vector[top + 6], x7 = vector[top + 7];
        // From the end, as the strips and panels go: the processor then sees one stream, and fetches ahead.
        for (int j = columns - 1; j >= 0; j--) {
            int column = at + j * ROWS;
            v[j] -= (a[column] * x0 + a[column + 1] * x1 + (a[column + 2] * x2 + a[column + 3] * x3))
                    + (a[column + 4] * x4 + a[column + 5] * x5 + (a[column + 6] * x6 + a[column + 7] * x7));
        }
    }

    /** Forward substitution with a strip's triangle, for y less the products that {@link #own} holds. */
    private void eliminate(int at, int count, int first, int top) {
        double[] a = data;
        double[] v = own;
        int b = first + top;
        double v0 = y[b] - v[top];
        v[top] = v0;
        if (count == 1) return;
        double v1 = y[b + 1] - v[top + 1] - a[at + 1] * v0;
        v[top + 1] = v1;
        if (count == 2) return;
        double v2 = y[b + 2] - v[top + 2] - a[at + 2] * v0 - a[at + ROWS + 2] * v1;
        v[top + 2] = v2;
        if (count == 3) return;
        double v3 = y[b + 3] - v[top + 3] - a[at + 3] * v0 - a[at + ROWS + 3] * v1 - a[at + 2 * ROWS + 3] * v2;
        v[top + 3] = v3;
        if (count == 4) return;
        double v4 = y[b + 4]
                - v[top + 4]
                - a[at + 4] * v0
                - a[at + ROWS + 4] * v1
                - a[at + 2 * ROWS + 4] * v2
                - a[at + 3 * ROWS + 4] * v3;
        v[top + 4] = v4;
        if (count == 5) return;
        double v5 = y[b + 5]
                - v[top + 5]
                - a[at + 5] * v0
                - a[at + ROWS + 5] * v1
                - a[at + 2 * ROWS + 5] * v2
                - a[at + 3 * ROWS + 5] * v3
                - a[at + 4 * ROWS + 5] * v4;
        v[top + 5] = v5;
        if (count == 6) return;
        double v6 = y[b + 6]
                - v[top + 6]
                - a[at + 6] * v0
                - a[at + ROWS + 6] * v1
                - a[at + 2 * ROWS + 6] * v2
                - a[at + 3 * ROWS + 6] * v3
                - a[at + 4 * ROWS + 6] * v4
                - a[at + 5 * ROWS + 6] * v5;
        v[top + 6] = v6;
        if (count == 7) return;
        v[top + 7] = y[b + 7]
                - v[top + 7]
                - a[at + 7] * v0
                - a[at + ROWS + 7] * v1
                - a[at + 2 * ROWS + 7] * v2
                - a[at + 3 * ROWS + 7] * v3
                - a[at + 4 * ROWS + 7] * v4
                - a[at + 5 * ROWS + 7] * v5
                - a[at + 6 * ROWS + 7] * v6;
    }

    /** Backward substitution with a strip's triangle. The strip's rows past the head become zero. */
    private void substitute(int at, int count, int top) {
        double[] a = data;
        double[] v = own;
        double v7 = count > 7 ? v[top + 7] : 0;
        double v6 = count > 6 ? v[top + 6] - a[at + 6 * ROWS + 7] * v7 : 0;
        double v5 = count > 5 ? v[top + 5] - a[at + 5 * ROWS + 7] * v7 - a[at + 5 * ROWS + 6] * v6 : 0;
        double v4 = count > 4
                ? v[top + 4] - a[at + 4 * ROWS + 7] * v7 - a[at + 4 * ROWS + 6] * v6 - a[at + 4 * ROWS + 5] * v5
                : 0;
        double v3 = count > 3
                ? v[top + 3]
                        - a[at + 3 * ROWS + 7] * v7
                        - a[at + 3 * ROWS + 6] * v6
                        - a[at + 3 * ROWS + 5] * v5
                        - a[at + 3 * ROWS + 4] * v4
                : 0;
        double v2 = count > 2
                ? v[top + 2]
                        - a[at + 2 * ROWS + 7] * v7
                        - a[at + 2 * ROWS + 6] * v6
                        - a[at + 2 * ROWS + 5] * v5
                        - a[at + 2 * ROWS + 4] * v4
                        - a[at + 2 * ROWS + 3] * v3
                : 0;
        double v1 = count > 1
                ? v[top + 1]
                        - a[at + ROWS + 7] * v7
                        - a[at + ROWS + 6] * v6
                        - a[at + ROWS + 5] * v5
                        - a[at + ROWS + 4] * v4
                        - a[at + ROWS + 3] * v3
                        - a[at + ROWS + 2] * v2
                : 0;
        v[top] = v[top]
                - a[at + 7] * v7
                - a[at + 6] * v6
                - a[at + 5] * v5
                - a[at + 4] * v4
                - a[at + 3] * v3
                - a[at + 2] * v2
                - a[at + 1] * v1;
        v[top + 1] = v1;
        v[top + 2] = v2;
        v[top + 3] = v3;
        v[top + 4] = v4;
        v[top + 5] = v5;
        v[top + 6] = v6;
        v[top + 7] = v7;
    }
}
