package dev.arak.solver.symbolic;

import dev.arak.kernels.Compression;
import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.Updates;
import dev.arak.kernels.factor.FrontSizes;
import dev.arak.kernels.factor.Ownership;
import dev.arak.ordering.Graph;
import dev.arak.scheduler.IntList;
import dev.arak.scheduler.Runner;
import dev.arak.threads.Workers;
import java.util.stream.IntStream;

/**
 * The outcome of the symbolic analysis. The panels are in postorder.
 *
 * @param order the vertex of each of the factor's columns
 * @param fronts for prices alone
 */
@SuppressWarnings("ArrayRecordComponent")
public record Structure(
        int[] order,
        PanelLayout layout,
        Updates updates,
        Compression compression,
        FrontSizes fronts,
        Ownership ownership) {
    public static Structure of(Graph graph, EliminationTree tree, SupernodeCost cost, int widestPanel) {
        return of(graph, tree, cost, widestPanel, PanelLayout.ROW_ALIGNMENT, Compression.NONE, Workers.ONE);
    }

    /** Wide supernodes are cut at multiples of the alignment. */
    public static Structure of(
            Graph graph,
            EliminationTree tree,
            SupernodeCost cost,
            int widestPanel,
            int alignment,
            Compression compression,
            Workers workers) {
        Supernodes nodes = Amalgamation.of(tree, cost);
        Runner.checkCancelled();
        int[] firstColumn = panelStarts(nodes, widestPanel, alignment);
        boolean clusters = compression.tolerance() > 0;
        if (clusters) {
            Clustering.arrange(graph, nodes, firstColumn);
        }
        RowSets sets = RowSets.of(graph, nodes, workers);
        int[] columnOrder = PartitionRefinement.of(nodes, clusters ? firstColumn : nodes.first(), sets, workers);
        Runner.checkCancelled();
        int[] panelOfColumn = Patterns.owners(firstColumn);
        PanelLayout layout =
                layout(nodes, sets.sorted(Permutations.inverse(columnOrder), workers), firstColumn, panelOfColumn);
        return new Structure(
                Permutations.gather(nodes.order(), columnOrder),
                layout,
                new Updates(layout, panelOfColumn),
                compression,
                FrontSizes.UNCHANGED,
                Ownership.WHOLE);
    }

    /** The structure of panels that are already laid out. */
    public static Structure of(int[] order, PanelLayout layout) {
        int[] firstColumn = IntStream.rangeClosed(0, layout.panels())
                .map(layout::firstColumn)
                .toArray();
        return new Structure(
                order,
                layout,
                new Updates(layout, Patterns.owners(firstColumn)),
                Compression.NONE,
                FrontSizes.UNCHANGED,
                Ownership.WHOLE);
    }

    public Structure with(Compression other) {
        return new Structure(order, layout, updates, other, fronts, ownership);
    }

    public Structure with(FrontSizes other) {
        return new Structure(order, layout, updates, compression, other, ownership);
    }

    /** What one rank sees of a whole structure: the updates that it computes. */
    public Structure with(Ownership part) {
        return new Structure(order, layout, new Updates(updates, part::owns), compression, fronts, part);
    }

    /** Splits wide supernodes evenly, at whole slivers, so that their panels update each other without shifts. */
    private static int[] panelStarts(Supernodes nodes, int widest, int alignment) {
        IntList starts = new IntList();
        for (int node = 0; node < nodes.count(); node++) {
            int even = ceilDiv(nodes.width(node), ceilDiv(nodes.width(node), widest));
            int step = Math.min(widest, ceilDiv(even, alignment) * alignment);
            for (int column = nodes.first()[node]; column < nodes.first()[node + 1]; column += step) {
                starts.add(column);
            }
        }
        starts.add(nodes.order().length);
        return starts.toArray();
    }

    private static int ceilDiv(int dividend, int divisor) {
        return (dividend - 1) / divisor + 1;
    }

    /** A panel's rows are the later columns of its supernode, and then the supernode's rows. */
    private static PanelLayout layout(Supernodes nodes, RowSets sets, int[] firstColumn, int[] panelOfColumn) {
        int panels = firstColumn.length - 1;
        int[] rowStart = new int[panels + 1];
        int[] nodeOfColumn = Patterns.owners(nodes.first());
        for (int panel = 0; panel < panels; panel++) {
            int node = nodeOfColumn[firstColumn[panel]];
            int below = nodes.first()[node + 1] - firstColumn[panel + 1] + nodes.below()[node];
            rowStart[panel + 1] = RowSets.checkedSum(rowStart[panel], below);
        }
        int[] rows = new int[rowStart[panels]];
        int[] parent = new int[panels];
        for (int panel = 0; panel < panels; panel++) {
            int node = nodeOfColumn[firstColumn[panel]];
            int next = rowStart[panel];
            for (int column = firstColumn[panel + 1]; column < nodes.first()[node + 1]; column++) {
                rows[next++] = column;
            }
            System.arraycopy(sets.rows(), sets.start()[node], rows, next, nodes.below()[node]);
            int above = nodes.parent()[node];
            boolean last = firstColumn[panel + 1] == nodes.first()[node + 1];
            parent[panel] = !last ? panel + 1 : above < 0 ? -1 : panelOfColumn[nodes.first()[above]];
        }
        return new PanelLayout(firstColumn, rowStart, rows, parent);
    }

    /** The price of the supernodes that each range of the tree's columns would get. */
    public static double[] seconds(EliminationTree tree, int[] starts, SupernodeCost cost) {
        return Amalgamation.seconds(tree, starts, cost);
    }
}
