package dev.arak.solver.symbolic;

import dev.arak.kernels.Depths;
import dev.arak.ordering.Graph;
import dev.arak.threads.CountingSort;
import dev.arak.threads.Workers;

/** The rows below each supernode's diagonal block. */
@SuppressWarnings("ArrayRecordComponent")
record RowSets(int[] start, int[] rows) {

    /** A supernode has the rows of its columns in A, and those of its children that lie beyond it, in no order. */
    static RowSets of(Graph graph, Supernodes nodes, Workers workers) {
        int[] start = new int[nodes.count() + 1];
        for (int node = 0; node < nodes.count(); node++) {
            start[node + 1] = checkedSum(start[node], nodes.below()[node]);
        }
        RowSets sets = new RowSets(start, new int[start[nodes.count()]]);
        new Collector(sets, graph, nodes).collectAll(workers);
        return sets;
    }

    /** The sets with their rows renumbered and ascending, by transposing twice. */
    RowSets sorted(int[] newRow, Workers workers) {
        int[] sorted = new int[rows.length];
        workers.each(rows.length, rows.length, (from, to) -> {
            for (int i = from; i < to; i++) {
                sorted[i] = newRow[rows[i]];
            }
        });
        int[] holders = new int[rows.length];
        transpose(
                transpose(start, sorted, newRow.length, holders, workers), holders, start.length - 1, sorted, workers);
        return new RowSets(start, sorted);
    }

    /** For each key in turn, writes the lists that hold it, and returns where those start. */
    private static int[] transpose(int[] lists, int[] items, int keys, int[] holders, Workers workers) {
        CountingSort sort = new CountingSort(workers, lists, keys, (from, to, counts) -> {
            for (int i = lists[from], end = lists[to]; i < end; i++) {
                counts[items[i]]++;
            }
        });
        sort.run((from, to, cursors) -> {
            for (int list = from; list < to; list++) {
                for (int i = lists[list], end = lists[list + 1]; i < end; i++) {
                    holders[cursors[items[i]]++] = list;
                }
            }
        });
        return sort.starts();
    }

    static int checkedSum(int indices, int more) {
        if (more > Integer.MAX_VALUE - Integer.SIZE - indices) {
            throw new OutOfMemoryError("the factor's pattern needs more than 2³¹ row indices");
        }
        return indices + more;
    }

    /** Fills the sets, from large subtrees side by side to the roots. A thread marks the rows that it has seen by their depths. */
    private static final class Collector {
        private final int[] start;
        private final int[] rows;
        private final Graph graph;
        private final Supernodes nodes;
        private final int[] position;
        private final int[] subtreeSize;
        private final Depths depths;

        Collector(RowSets sets, Graph graph, Supernodes nodes) {
            start = sets.start;
            rows = sets.rows;
            this.graph = graph;
            this.nodes = nodes;
            position = Permutations.inverse(nodes.order());
            subtreeSize = Forests.subtreeSizes(nodes.parent());
            depths = Depths.of(nodes.first(), nodes.parent());
        }

        void collectAll(Workers workers) {
            int[] roots = Forests.sharedSubtrees(nodes.parent(), subtreeSize, workers.parts(graph.neighbours().length));
            workers.loop(
                            roots.length,
                            k -> collect(roots[k] + 1 - subtreeSize[roots[k]], roots[k] + 1, new int[depths.height()]))
                    .run();
            int[] seenBy = new int[depths.height()];
            int from = 0;
            for (int root : roots) {
                collect(from, root + 1 - subtreeSize[root], seenBy);
                from = root + 1;
            }
            collect(from, nodes.count(), seenBy);
        }

        private void collect(int from, int to, int[] seenBy) {
            for (int node = from; node < to; node++) {
                collect(node, seenBy);
            }
        }

        private void collect(int node, int[] seenBy) {
            int next = start[node];
            int end = nodes.first()[node + 1];
            for (int child = node - 1; child > node - subtreeSize[node]; child -= subtreeSize[child]) {
                for (int i = start[child]; i < start[child + 1]; i++) {
                    next = add(rows[i], end, seenBy, next);
                }
            }
            int[] neighbours = graph.neighbours();
            for (int column = nodes.first()[node]; column < end && next < start[node + 1]; column++) {
                int vertex = nodes.order()[column];
                for (int edge = graph.starts()[vertex]; edge < graph.starts()[vertex + 1]; edge++) {
                    next = add(position[neighbours[edge]], end, seenBy, next);
                }
            }
        }

        /** The end of a supernode's columns stands for it. */
        private int add(int row, int end, int[] seenBy, int next) {
            if (row < end || seenBy[depths.ofColumn()[row]] == end) {
                return next;
            }
            seenBy[depths.ofColumn()[row]] = end;
            rows[next] = row;
            return next + 1;
        }
    }
}
