package dev.arak.solver.symbolic;

import dev.arak.ordering.Graph;
import java.util.Arrays;

/** The rows below each supernode's diagonal block. */
@SuppressWarnings("ArrayRecordComponent")
record RowSets(int[] start, int[] rows) {
    /** A supernode has the rows of its columns in A, and those of its children that lie beyond it, in no order. */
    static RowSets of(Graph graph, Supernodes nodes) {
        int[] start = new int[nodes.count() + 1];
        for (int node = 0; node < nodes.count(); node++) {
            start[node + 1] = checkedSum(start[node], nodes.below()[node]);
        }
        RowSets sets = new RowSets(start, new int[start[nodes.count()]]);
        int[] position = Permutations.inverse(nodes.order());
        int[] subtreeSize = Forests.subtreeSizes(nodes.parent());
        int[] seenBy = new int[position.length];
        Arrays.fill(seenBy, -1);
        for (int node = 0; node < nodes.count(); node++) {
            sets.collect(graph, nodes, node, position, subtreeSize, seenBy);
        }
        return sets;
    }

    /** The sets with their rows renumbered and ascending, by transposing twice. */
    RowSets sorted(int[] newRow) {
        int[] rowEnd = new int[newRow.length];
        int[] sorted = Permutations.gather(newRow, rows);
        for (int row : sorted) {
            rowEnd[row]++;
        }
        Permutations.accumulate(rowEnd);
        int[] holders = new int[rows.length];
        for (int node = 0; node + 1 < start.length; node++) {
            for (int i = start[node]; i < start[node + 1]; i++) {
                holders[--rowEnd[sorted[i]]] = node;
            }
        }
        int[] next = start.clone();
        for (int row = 0, i = 0; row < newRow.length; row++) {
            for (int end = row + 1 < newRow.length ? rowEnd[row + 1] : rows.length; i < end; i++) {
                sorted[next[holders[i]]++] = row;
            }
        }
        return new RowSets(start, sorted);
    }

    static int checkedSum(int indices, int more) {
        if (more > Integer.MAX_VALUE - Integer.SIZE - indices) {
            throw new OutOfMemoryError("the factor's pattern needs more than 2³¹ row indices");
        }
        return indices + more;
    }

    private void collect(Graph graph, Supernodes nodes, int node, int[] position, int[] subtreeSize, int[] seenBy) {
        int next = start[node];
        int end = nodes.first()[node + 1];
        for (int child = node - 1; child > node - subtreeSize[node]; child -= subtreeSize[child]) {
            for (int i = start[child]; i < start[child + 1]; i++) {
                next = add(rows[i], end, node, seenBy, next);
            }
        }
        int[] neighbours = graph.neighbours();
        for (int column = nodes.first()[node]; column < end && next < start[node + 1]; column++) {
            int vertex = nodes.order()[column];
            for (int edge = graph.starts()[vertex]; edge < graph.starts()[vertex + 1]; edge++) {
                next = add(position[neighbours[edge]], end, node, seenBy, next);
            }
        }
    }

    private int add(int row, int end, int node, int[] seenBy, int next) {
        if (row < end || seenBy[row] == node) {
            return next;
        }
        seenBy[row] = node;
        rows[next] = row;
        return next + 1;
    }
}
