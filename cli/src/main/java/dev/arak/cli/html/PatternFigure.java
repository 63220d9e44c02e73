package dev.arak.cli.html;

import dev.arak.Analysis;
import dev.arak.Internals;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** Where a matrix has entries, on a grid of cells that are coloured by how full they are. */
final class PatternFigure {
    /** Each cell gets about two pixels, so that a lone entry is seen. */
    private static final int MOST_CELLS = 192;

    private static final int SCALE_HEIGHT = 8;

    private PatternFigure() {}

    static Figure ofMatrix(SparseMatrix a) {
        int cells = Math.min(MOST_CELLS, Math.min(a.rows(), a.columns()));
        String caption = Numbers.count(a.storedEntries(), "stored entry", "stored entries")
                + (a.symmetry() == Symmetry.GENERAL ? "" : ", mirrored") + ", in the given order.";
        return draw(new Figure("matrix", "Pattern of A", caption), a.rows(), a.columns(), cells, density(a, cells));
    }

    static Figure ofFactor(Analysis analysis) {
        int order = analysis.order();
        int cells = Math.min(MOST_CELLS, order);
        String caption =
                Numbers.count(analysis.factorNonzeros(), "nonzero", "nonzeros") + " and padding, in elimination order.";
        return draw(
                new Figure("factor", "Pattern of the factor L", caption),
                order,
                order,
                cells,
                Internals.factorDensity(analysis, cells));
    }

    /** The share of each cell's positions that hold an entry, column by column. */
    static double[] density(SparseMatrix a, int cells) {
        double[] density = new double[cells * cells];
        for (int column = 0; column < a.columns(); column++) {
            int across = cell(column, a.columns(), cells);
            for (int entry = a.columnStart(column); entry < a.columnStart(column + 1); entry++) {
                int down = cell(a.rowIndex(entry), a.rows(), cells);
                density[across * cells + down]++;
                if (a.symmetry() != Symmetry.GENERAL && a.rowIndex(entry) != column) {
                    density[down * cells + across]++;
                }
            }
        }
        int[] heights = extents(a.rows(), cells);
        int[] widths = extents(a.columns(), cells);
        Arrays.setAll(density, cell -> density[cell] / heights[cell % cells] / widths[cell / cells]);
        return density;
    }

    private static int cell(int index, int length, int cells) {
        return (int) ((long) index * cells / length);
    }

    private static int[] extents(int length, int cells) {
        int[] extents = new int[cells];
        for (int index = 0; index < length; index++) {
            extents[cell(index, length, cells)]++;
        }
        return extents;
    }

    private static Figure draw(Figure figure, int rows, int columns, int cells, double[] density) {
        Axis scale = Axis.logarithmic(
                "share of a cell that is filled",
                DoubleStream.concat(Arrays.stream(density), DoubleStream.of(0.1, 1)),
                Numbers::powerOfTen);
        Plot pattern = Plot.square(
                "sparsity pattern",
                Figure.NARROW,
                Axis.counting("column", columns),
                Axis.counting("row", rows).reversed());
        pattern.image(Heatmap.uri(cells, cells, cell -> density[cell] > 0 ? scale.share(density[cell]) : Double.NaN));
        figure.add(pattern.element());
        if (cells < Math.max(rows, columns)) {
            int height = Plot.TOP_MARGIN + SCALE_HEIGHT + Plot.BOTTOM_MARGIN;
            Plot legend = new Plot("colour scale", Figure.NARROW, height, scale, new Axis(" ", 0, 1, false, List.of()));
            legend.image(Heatmap.scaleUri());
            figure.add(legend.element());
        }
        return figure;
    }
}
