package dev.arak.solver.symbolic;

import dev.arak.scheduler.IntList;

/**
 * Runs of columns that are stored as one dense trapezoid, in postorder.
 *
 * @param order the vertex of each column
 * @param first the first column of each supernode, and last the number of columns
 * @param below the number of rows below each one's diagonal block
 */
@SuppressWarnings("ArrayRecordComponent")
record Supernodes(int[] order, int[] first, int[] below, int[] parent) {
    /** Siblings of this width are worth a core each. One that joined their parent would have to wait for the others. */
    static final int WIDE = 256;

    /** Runs of columns with the same rows, so that no zero is stored. A {@link #WIDE} one ends where the tree branches. */
    static Supernodes exact(EliminationTree tree) {
        int columns = tree.order.length;
        IntList firsts = new IntList();
        boolean[] branches = new boolean[columns];
        for (int column = 0, start = 0; column < columns; column++) {
            if (tree.parent[column] > column + 1) {
                branches[tree.parent[column]] = true;
            }
            if (column == 0
                    || column == tree.end
                    || tree.parent[column - 1] != column
                    || tree.counts[column - 1] != tree.counts[column] + 1
                    || (branches[column] && column - start >= WIDE)) {
                start = column;
                firsts.add(column);
            }
        }
        firsts.add(columns);
        int[] first = firsts.toArray();
        Supernodes exact = new Supernodes(tree.order, first, new int[first.length - 1], new int[first.length - 1]);
        int[] owner = Patterns.owners(first);
        for (int node = 0; node < exact.count(); node++) {
            int last = first[node + 1] - 1;
            exact.below[node] = tree.counts[last] - 1;
            exact.parent[node] = tree.parent[last] < 0 ? -1 : owner[tree.parent[last]];
        }
        return exact;
    }

    int count() {
        return parent.length;
    }

    int width(int node) {
        return first[node + 1] - first[node];
    }
}
