package dev.arak.solver.qr;

import dev.arak.kernels.PanelLayout;
import dev.arak.matrix.SparseMatrix;
import dev.arak.scheduler.IntList;
import dev.arak.solver.symbolic.Permutations;
import dev.arak.solver.symbolic.Structure;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The fronts of a multifrontal QR (Davis, 2011): the supernodes of AᴴA, each with the rows of A that begin in its columns. A
 * front with very many such rows has them reduced a batch at a time, by children that have its columns and no pivots. Immutable.
 */
final class FrontTree {
    /** A batch has this many rows, or more for a wide front. So its sums stay short and its slivers in the cache. */
    private static final int BATCH = 1024;

    private static final int BATCH_PER_COLUMN = 8;

    /** In postorder. */
    final List<Node> nodes = new ArrayList<>();

    /** The rows of A, sorted by their leading columns. */
    final int[] rows;

    /** The place of each column of A in the order of elimination, and that of each row's first. */
    final int[] position;

    final int[] leads;

    /**
     * One front.
     *
     * @param columns of A, in the order of their elimination
     * @param from with {@code to}, its own range of {@link #rows}
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Node(int[] columns, int pivots, int from, int to, int[] children) {}

    /** @param byRows Aᴴ */
    FrontTree(SparseMatrix byRows, Structure structure) {
        PanelLayout layout = structure.layout();
        int[] order = structure.order();
        position = Permutations.inverse(order);
        leads = new int[byRows.columns()];
        for (int row = 0; row < leads.length; row++) {
            leads[row] = order.length;
            for (int entry = byRows.columnStart(row); entry < byRows.columnStart(row + 1); entry++) {
                leads[row] = Math.min(leads[row], position[byRows.rowIndex(entry)]);
            }
        }
        rows = Permutations.sortedBy(leads, order.length + 1);
        List<IntList> children =
                Stream.generate(IntList::new).limit(layout.panels()).toList();
        for (int panel = 0, from = 0, to = 0; panel < layout.panels(); panel++, from = to) {
            while (to < rows.length && leads[rows[to]] < layout.firstColumn(panel + 1)) {
                to++;
            }
            int[] columns = new int[layout.height(panel)];
            int width = layout.width(panel);
            for (int k = 0; k < columns.length; k++) {
                columns[k] = order[
                        k < width ? layout.firstColumn(panel) + k : layout.rows()[layout.rowStart(panel) + k - width]];
            }
            for (int batch = Math.max(BATCH, BATCH_PER_COLUMN * columns.length);
                    to - from > 3L * batch / 2;
                    from += batch) {
                children.get(panel).add(nodes.size());
                nodes.add(new Node(columns, 0, from, from + batch, new int[0]));
            }
            if (layout.parent(panel) >= 0) {
                children.get(layout.parent(panel)).add(nodes.size());
            }
            nodes.add(new Node(columns, width, from, to, children.get(panel).toArray()));
        }
    }
}
