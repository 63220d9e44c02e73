package dev.arak.solver.analysis;

import dev.arak.matrix.SparseMatrix;
import dev.arak.ordering.Graph;
import dev.arak.solver.symbolic.Patterns;
import dev.arak.solver.symbolic.Permutations;
import dev.arak.threads.Workers;

/**
 * The finest block upper triangular form of a matrix whose rows have been matched to its columns. Each unknown points
 * to those whose equations it occurs in, and the blocks are the strong components of that graph (Tarjan, without recursion).
 */
final class StrongComponents {
    private static final int OPEN = -1;

    /** The block of each unknown. No entry lies in a later block's equation than its unknown's. */
    final int[] blockOf;

    int blocks;

    private final SparseMatrix a;
    private final int[] unknownOfRow;

    /** When each unknown was reached, from 1, and then the earliest such time that it leads back to. */
    private final int[] low;

    /** The path of the search: its unknowns, when they were reached, and their next entries. */
    private final int[] path;

    private final int[] reachedAt;
    private final int[] cursor;

    /** The unknowns that have been reached and have no block yet. */
    private final int[] open;

    private int openCount;
    private int depth;
    private int clock;

    StrongComponents(SparseMatrix a, int[] unknownOfRow) {
        this.a = a;
        this.unknownOfRow = unknownOfRow;
        int order = a.rows();
        blockOf = new int[order];
        low = new int[order];
        path = new int[order];
        reachedAt = new int[order];
        cursor = new int[order];
        open = new int[order];
        for (int root = 0; root < order; root++) {
            if (low[root] == 0) {
                enter(root);
            }
            while (depth > 0) {
                advance();
            }
        }
    }

    private void enter(int unknown) {
        low[unknown] = ++clock;
        blockOf[unknown] = OPEN;
        open[openCount++] = unknown;
        path[depth] = unknown;
        reachedAt[depth] = clock;
        cursor[depth++] = a.columnStart(unknown);
    }

    /** Goes down one edge or, if none is left, back. An edge is looked at again on the way back, for what lay behind it. */
    private void advance() {
        int unknown = path[depth - 1];
        for (int entry = cursor[depth - 1], end = a.columnStart(unknown + 1); entry < end; entry++) {
            int next = unknownOfRow[a.rowIndex(entry)];
            if (low[next] == 0) {
                cursor[depth - 1] = entry;
                enter(next);
                return;
            }
            if (blockOf[next] == OPEN) {
                low[unknown] = Math.min(low[unknown], low[next]);
            }
        }
        if (low[unknown] == reachedAt[--depth]) {
            while (blockOf[unknown] == OPEN) {
                blockOf[open[--openCount]] = blocks;
            }
            blocks++;
        }
    }

    /** The entries outside the diagonal blocks. */
    int coupling() {
        int count = 0;
        for (int column = 0; blocks > 1 && column < blockOf.length; column++) {
            for (int entry = a.columnStart(column); entry < a.columnStart(column + 1); entry++) {
                count += blockOf[unknownOfRow[a.rowIndex(entry)]] == blockOf[column] ? 0 : 1;
            }
        }
        return count;
    }

    /** The graph of the diagonal blocks. An entry outside them counts as one on the diagonal, which a graph ignores. */
    Graph graph(Workers workers) {
        int[] rows = new int[a.storedEntries()];
        for (int column = 0; column < blockOf.length; column++) {
            for (int entry = a.columnStart(column); entry < a.columnStart(column + 1); entry++) {
                int row = unknownOfRow[a.rowIndex(entry)];
                rows[entry] = blockOf[row] == blockOf[column] ? row : column;
            }
        }
        return Graph.ofPattern(blockOf.length, Patterns.columnStarts(a), rows, workers);
    }

    /** The same order within each block, with the blocks in turn. */
    int[] grouped(int[] order) {
        return Permutations.gather(order, Permutations.sortedBy(Permutations.gather(blockOf, order), blocks));
    }

    int[] blockStarts() {
        int[] starts = new int[blocks + 1];
        for (int block : blockOf) {
            starts[block + 1]++;
        }
        Permutations.accumulate(starts);
        return starts;
    }
}
