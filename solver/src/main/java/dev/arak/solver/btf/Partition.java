package dev.arak.solver.btf;

import dev.arak.matrix.SparseMatrix;
import dev.arak.ordering.Graph;
import dev.arak.scheduler.IntList;
import dev.arak.solver.engine.Elimination;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.symbolic.Patterns;
import dev.arak.solver.symbolic.Permutations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** A block upper triangular matrix, cut into parts and the entries above those. */
final class Partition {
    final int[] starts;
    final List<Submatrix> parts = new ArrayList<>();

    /** Those of the parts, end to end. */
    final int[] equations;

    final int[] unknowns;

    /** The entries above each part. */
    final List<Coupling> couplings = new ArrayList<>();

    /** Where each equation and each unknown stands among them. */
    final int[] rowPosition;

    final int[] columnPosition;

    /** Stored entries of the matrix, with the positions of their rows and columns. */
    @SuppressWarnings("ArrayRecordComponent")
    record Coupling(int[] entries, int[] rows, int[] columns) {}

    /** @param starts where the parts begin in the outline's order */
    Partition(SparseMatrix a, Outline outline, int[] starts) {
        this.starts = starts;
        int[] partAt = Patterns.owners(starts);
        equations = Permutations.sortedBy(
                Permutations.gather(partAt, Permutations.inverse(outline.rowOrder())), starts.length);
        unknowns = Permutations.sortedBy(
                Permutations.gather(partAt, Permutations.inverse(outline.columnOrder())), starts.length);
        rowPosition = Permutations.inverse(equations);
        columnPosition = Permutations.inverse(unknowns);
        for (int part = 1; part < starts.length; part++) {
            cut(a, starts[part - 1], starts[part]);
        }
    }

    private void cut(SparseMatrix a, int start, int end) {
        int[] columnStarts = new int[end - start + 1];
        int stored = 0;
        for (int at = start; at < end; at++) {
            stored += a.columnStart(unknowns[at] + 1) - a.columnStart(unknowns[at]);
        }
        IntList inside = new IntList(stored);
        IntList above = new IntList();
        IntList columnsAbove = new IntList();
        for (int at = start; at < end; at++) {
            for (int entry = a.columnStart(unknowns[at]); entry < a.columnStart(unknowns[at] + 1); entry++) {
                if (rowPosition[a.rowIndex(entry)] >= start) {
                    inside.add(entry);
                } else {
                    above.add(entry);
                    columnsAbove.add(at);
                }
            }
            columnStarts[at - start + 1] = inside.size();
        }
        int[] entries = inside.toArray();
        int[] coupled = above.toArray();
        parts.add(new Submatrix(
                start,
                Arrays.copyOfRange(equations, start, end),
                Arrays.copyOfRange(unknowns, start, end),
                columnStarts,
                rowsOf(a, entries, start),
                entries));
        couplings.add(new Coupling(coupled, rowsOf(a, coupled, 0), columnsAbove.toArray()));
    }

    private int[] rowsOf(SparseMatrix a, int[] entries, int start) {
        int[] rows = new int[entries.length];
        for (int k = 0; k < rows.length; k++) {
            rows[k] = rowPosition[a.rowIndex(entries[k])] - start;
        }
        return rows;
    }

    /** The order that the whole has given one part. */
    Elimination restrict(Elimination whole, Submatrix part) {
        int start = part.start();
        int[] edgeStarts = new int[part.order() + 1];
        int[] order = new int[part.order()];
        int[] rows = new int[part.order()];
        Graph graph = whole.graph();
        int arcs = 0;
        for (int unknown : part.unknowns()) {
            arcs += graph.starts()[unknown + 1] - graph.starts()[unknown];
        }
        int[] neighbours = new int[arcs];
        for (int k = 0; k < order.length; k++) {
            int unknown = part.unknowns()[k];
            int next = edgeStarts[k];
            for (int edge = graph.starts()[unknown], end = graph.starts()[unknown + 1]; edge < end; edge++) {
                neighbours[next++] = columnPosition[graph.neighbours()[edge]] - start;
            }
            edgeStarts[k + 1] = next;
            order[k] = columnPosition[whole.tree().order()[start + k]] - start;
            rows[k] = rowPosition[Objects.requireNonNull(whole.rows())[unknown]] - start;
        }
        Graph own = Graph.of(edgeStarts, neighbours);
        int[] blocks = whole.blockStarts();
        int[] ownBlocks = Arrays.stream(
                        blocks,
                        Arrays.binarySearch(blocks, start),
                        Arrays.binarySearch(blocks, start + order.length) + 1)
                .map(at -> at - start)
                .toArray();
        int[] blockOfRow =
                Permutations.gather(Patterns.owners(ownBlocks), Permutations.inverse(Permutations.gather(rows, order)));
        int coupling = 0;
        for (int k = 0; ownBlocks.length > 2 && k < order.length; k++) {
            for (int entry = part.columnStarts()[k]; entry < part.columnStarts()[k + 1]; entry++) {
                coupling += blockOfRow[part.rows()[entry]] == blockOfRow[rows[k]] ? 0 : 1;
            }
        }
        return new Elimination(
                whole.ordering(),
                own,
                whole.tree().from(start, order),
                rows,
                ownBlocks,
                coupling,
                whole.expectsDelays());
    }
}
