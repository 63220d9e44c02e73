package dev.arak.solver.column;

import dev.arak.matrix.SparseMatrix;
import dev.arak.ordering.Graph;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.symbolic.Patterns;
import dev.arak.solver.symbolic.Permutations;
import dev.arak.threads.Workers;

/** The pattern of L if all pivots are taken as planned. Each of its rows is a subtree of the elimination tree. */
public final class Fill {
    public interface Visitor {
        void entry(int row, int column);
    }

    private final Graph graph;
    private final int[] order;
    private final int[] position;
    private final int[] blockStarts;

    public Fill(SparseMatrix a, Outline outline, int[] blockStarts) {
        this.blockStarts = blockStarts;
        order = outline.columnOrder();
        position = Permutations.inverse(order);
        graph = outline.permutesRows()
                ? Patterns.graph(a, Permutations.gather(outline.rowOrder(), position), Workers.ONE)
                : Patterns.graph(a);
    }

    /** Row after row, without the diagonal. */
    public void visit(Visitor visitor) {
        int[] parent = new int[order.length];
        int[] seenIn = new int[order.length];
        for (int row = 0, block = 0; row < order.length; row++) {
            block += row == blockStarts[block + 1] ? 1 : 0;
            seenIn[row] = row;
            for (int edge = graph.starts()[order[row]]; edge < graph.starts()[order[row] + 1]; edge++) {
                for (int column = position[graph.neighbours()[edge]];
                        column >= blockStarts[block] && column < row && seenIn[column] != row;
                        column = parent[column]) {
                    seenIn[column] = row;
                    parent[column] = parent[column] == 0 ? row : parent[column];
                    visitor.entry(row, column);
                }
            }
        }
    }

    /** The pivot sequence of a symmetric matrix. */
    public PivotSequence sequence() {
        int[] starts = new int[order.length + 1];
        visit((row, column) -> starts[column + 1]++);
        long entries = 0;
        for (int count : starts) {
            entries += count;
        }
        Footprint.requireIndexable(entries);
        Permutations.accumulate(starts);
        int[] next = starts.clone();
        int[] rows = new int[starts[order.length]];
        visit((row, column) -> rows[next[column]++] = row);
        return new PivotSequence(
                order, order, blockStarts, TrianglePattern.of(starts, rows), TrianglePattern.NONE, new int[0], 0);
    }
}
