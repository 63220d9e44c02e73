package dev.arak.solver.qr;

import dev.arak.kernels.qr.QrFront;
import dev.arak.kernels.qr.Trapezoid;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.symbolic.Permutations;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One factorization under way: it assembles each front from A's rows and from what its children have left. */
final class QrFactorizer {
    /** Columns are pivoted only in a front that takes at most this many operations, since those run in no fast kernel. */
    private static final double MOST_PIVOTED = 4e9;

    private final FrontTree tree;

    private final SparseMatrix byRows;
    private final QrFront.Rule rule;
    private final @Nullable QrFront[] open;
    private final @Nullable Trapezoid[] left;

    /** For each row of each front, the row of A whose place in a vector it takes. */
    private final int[][] slots;

    private final QrFactor.Front[] finished;

    QrFactorizer(FrontTree tree, SparseMatrix byRows, QrFront.Rule rule) {
        this.byRows = byRows;
        this.rule = rule;
        this.tree = tree;

        int fronts = tree.nodes.size();
        open = new QrFront[fronts];
        left = new Trapezoid[fronts];
        slots = new int[fronts][];
        finished = new QrFactor.Front[fronts];
    }

    /** @param place scratch space, with room for each column of A */
    QrFront open(int index, int[] place) {
        FrontTree.Node node = tree.nodes.get(index);
        int[] columns = node.columns();
        for (int k = 0; k < columns.length; k++) {
            place[tree.position[columns[k]]] = k;
        }
        int[] stairs = staircase(node, place);
        int height = stairs[columns.length - 1];
        int[] next = new int[columns.length];
        System.arraycopy(stairs, 0, next, 1, columns.length - 1);
        boolean pivots = rule.pivotsColumns() && 4.0 * height * columns.length * columns.length <= MOST_PIVOTED;
        QrFront front = new QrFront(
                pivots ? columns.clone() : columns,
                node.pivots(),
                stairs,
                byRows.isComplex(),
                pivots == rule.pivotsColumns() ? rule : new QrFront.Rule(rule.tolerance(), false));
        int[] own = new int[height];
        for (int at = node.from(); at < node.to(); at++) {
            int source = tree.rows[at];
            int row = next[place[tree.leads[source]]]++;
            own[row] = source;
            for (int entry = byRows.columnStart(source); entry < byRows.columnStart(source + 1); entry++) {
                front.set(
                        row,
                        place[tree.position[byRows.rowIndex(entry)]],
                        byRows.real(entry),
                        -byRows.imaginary(entry));
            }
        }
        for (int child : node.children()) {
            Trapezoid rest = Objects.requireNonNull(left[child]);
            left[child] = null;
            int[] places = new int[rest.columns.length];
            for (int k = 0; k < places.length; k++) {
                places[k] = place[tree.position[rest.columns[k]]];
            }
            int[] rows = new int[rest.leads.length];
            for (int k = 0, rank = finished[child].r().leads.length; k < rows.length; k++) {
                rows[k] = next[places[rest.leads[k]]]++;
                own[rows[k]] = slots[child][rank + k];
            }
            front.take(rest, rows, places);
        }
        slots[index] = own;
        open[index] = front;
        return front;
    }

    private int[] staircase(FrontTree.Node node, int[] place) {
        int[] stairs = new int[node.columns().length];
        for (int at = node.from(); at < node.to(); at++) {
            stairs[place[tree.leads[tree.rows[at]]]]++;
        }
        for (int child : node.children()) {
            Trapezoid rest = Objects.requireNonNull(left[child]);
            for (int lead : rest.leads) {
                stairs[place[tree.position[rest.columns[lead]]]]++;
            }
        }
        Permutations.accumulate(stairs);
        return stairs;
    }

    QrFront front(int index) {
        return Objects.requireNonNull(open[index]);
    }

    void close(int index) {
        QrFront front = front(index);
        open[index] = null;
        finished[index] = new QrFactor.Front(slots[index], front.reflectors(), front.upper());
        left[index] = front.rest();
    }

    QrFactor finish() {
        return new QrFactor(
                List.of(finished), /* rows= */ byRows.columns(), /* columns= */ byRows.rows(), byRows.isComplex());
    }
}
