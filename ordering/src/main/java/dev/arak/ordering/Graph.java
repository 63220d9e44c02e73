package dev.arak.ordering;

import dev.arak.ordering.support.PatternCheck;
import dev.arak.threads.CountingSort;
import dev.arak.threads.Workers;
import java.util.Arrays;

/**
 * An immutable undirected graph: the neighbours of v are {@code neighbours()[starts()[v] .. starts()[v + 1])}. Every
 * edge is stored in both directions, with no self loops or duplicates, in no particular order.
 */
public final class Graph {
    private final int[] starts;
    private final int[] neighbours;

    private Graph(int[] starts, int[] neighbours) {
        this.starts = starts;
        this.neighbours = neighbours;
    }

    /** Adopts an adjacency structure. The caller vouches for its symmetry and leaves the arrays unchanged. */
    public static Graph of(int[] starts, int[] neighbours) {
        PatternCheck.requireSquare(starts.length - 1, starts, neighbours, Workers.ONE);
        return new Graph(starts, neighbours);
    }

    /** The graph of A + Aᵀ, for any square pattern A in compressed columns. The diagonal is ignored. */
    public static Graph ofPattern(int n, int[] columnStarts, int[] rowIndices, Workers workers) {
        PatternCheck.requireSquare(n, columnStarts, rowIndices, workers);
        CountingSort byRows = new CountingSort(workers, columnStarts, n, (from, to, counts) -> {
            for (int p = columnStarts[from], end = columnStarts[to]; p < end; p++) {
                counts[rowIndices[p]]++;
            }
        });
        int[] rowStarts = byRows.starts();
        int entries = columnStarts[n];
        int[] columnIndices = new int[entries];
        byRows.run((from, to, cursors) -> {
            for (int column = from; column < to; column++) {
                for (int p = columnStarts[column], end = columnStarts[column + 1]; p < end; p++) {
                    columnIndices[cursors[rowIndices[p]]++] = column;
                }
            }
        });

        // A symmetric pattern that is in order is its own transpose, and then the graph takes no more room than that.
        boolean symmetric = Arrays.equals(rowStarts, columnStarts)
                && Arrays.equals(columnIndices, 0, entries, rowIndices, 0, entries);
        int[] neighbours = symmetric ? columnIndices : new int[checkedSum(entries, entries)];
        int[] starts = new int[n + 1];
        int[] seenFrom = new int[n];
        Arrays.fill(seenFrom, -1);
        for (int v = 0; v < n; v++) {
            seenFrom[v] = v;
            int end = copyUnseen(v, rowStarts, columnIndices, seenFrom, neighbours, starts[v]);
            starts[v + 1] = symmetric ? end : copyUnseen(v, columnStarts, rowIndices, seenFrom, neighbours, end);
        }
        return new Graph(starts, Arrays.copyOf(neighbours, starts[n]));
    }

    /** The same for a pattern that has no position twice, not even as a mirror image. This is much faster. */
    public static Graph ofTriangle(int n, int[] columnStarts, int[] rowIndices, Workers workers) {
        PatternCheck.requireSquare(n, columnStarts, rowIndices, workers);
        CountingSort byEnds = new CountingSort(workers, columnStarts, n, (from, to, degrees) -> {
            for (int v = from; v < to; v++) {
                countEnds(v, columnStarts, rowIndices, degrees);
            }
        });
        int[] neighbours = new int[byEnds.starts()[n]];
        byEnds.run((from, to, cursors) -> {
            for (int v = from; v < to; v++) {
                addEdges(v, columnStarts, rowIndices, cursors, neighbours);
            }
        });
        return new Graph(byEnds.starts(), neighbours);
    }

    private static int checkedSum(int arcs, int more) {
        if (arcs + more < 0) {
            throw new IllegalArgumentException("A + Aᵀ has more entries than an array holds");
        }
        return arcs + more;
    }

    private static void countEnds(int v, int[] starts, int[] indices, int[] degrees) {
        int degree = 0;
        for (int p = starts[v], end = starts[v + 1]; p < end; p++) {
            if (indices[p] != v) {
                degrees[indices[p]]++;
                degree++;
            }
        }
        degrees[v] += degree;
    }

    private static void addEdges(int v, int[] starts, int[] indices, int[] cursors, int[] neighbours) {
        int cursor = cursors[v];
        for (int p = starts[v], end = starts[v + 1]; p < end; p++) {
            int u = indices[p];
            if (u != v) {
                neighbours[cursor++] = u;
                neighbours[cursors[u]++] = v;
            }
        }
        cursors[v] = cursor;
    }

    /** The number of vertices. */
    public int size() {
        return starts.length - 1;
    }

    /** Where each vertex's neighbours start, and last where they all end. Not a copy. */
    public int[] starts() {
        return starts;
    }

    /** All adjacency lists, end to end. Not a copy. */
    public int[] neighbours() {
        return neighbours;
    }

    private static int copyUnseen(int v, int[] starts, int[] indices, int[] seenFrom, int[] target, int from) {
        int end = from;
        for (int p = starts[v], last = starts[v + 1]; p < last; p++) {
            // With no branch, which would often be mispredicted.
            int u = indices[p];
            target[end] = u;
            end += (seenFrom[u] - v) >>> 31;
            seenFrom[u] = v;
        }
        return end;
    }
}
