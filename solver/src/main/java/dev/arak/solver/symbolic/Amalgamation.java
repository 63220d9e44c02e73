package dev.arak.solver.symbolic;

import java.util.Arrays;

/** Merges a supernode into its parent where the cost model says that one with some zeros is cheaper than the two. */
final class Amalgamation {
    /** Whatever the model says, a supernode holds at most this many times its nonzeros, and this many per column. */
    private static final int MOST_FILL = 2;

    private static final int FREE_FILL_PER_COLUMN = 16;

    private static final int SMALL = 64;

    private final EliminationTree tree;
    private final Supernodes exact;
    private final SupernodeCost cost;

    /** Of each supernode with those merged into it so far. */
    private final int[] width;

    private final long[] nonzeros;
    private final double[] seconds;
    private final boolean[] merged;

    /** As in the exact tree, except that a supernode may have merged into its next sibling. */
    private final int[] parentOf;

    /** The prices of small shapes, which come up again and again; 0 until asked. */
    private final double[] knownSeconds = new double[SMALL * SMALL];

    private Amalgamation(EliminationTree tree, SupernodeCost cost) {
        this.tree = tree;
        exact = Supernodes.exact(tree);
        this.cost = cost;
        width = new int[exact.count()];
        nonzeros = new long[exact.count()];
        seconds = new double[exact.count()];
        merged = new boolean[exact.count()];
        parentOf = exact.parent().clone();
    }

    static Supernodes of(EliminationTree tree, SupernodeCost cost) {
        Amalgamation amalgamation = new Amalgamation(tree, cost);
        amalgamation.decide();
        return amalgamation.regroup();
    }

    static double[] seconds(EliminationTree tree, int[] starts, SupernodeCost cost) {
        Amalgamation amalgamation = new Amalgamation(tree, cost);
        amalgamation.decide();
        double[] sums = new double[starts.length - 1];
        for (int node = 0, range = 0; node < amalgamation.merged.length; node++) {
            range += amalgamation.exact.first()[node] == starts[range + 1] ? 1 : 0;
            sums[range] += amalgamation.merged[node] ? 0 : amalgamation.seconds[node];
        }
        return sums;
    }

    private void decide() {
        // The supernodes are in postorder, so the children of each are the top of this stack.
        long[] unclaimed = new long[exact.count()];
        int top = 0;
        for (int node = 0; node < exact.count(); node++) {
            int bottom = top;
            while (bottom > 0 && exact.parent()[(int) unclaimed[bottom - 1]] == node) {
                bottom--;
            }
            adopt(node, unclaimed, bottom, top);
            top = bottom;
            // The spokes of a hub, or many tiny components, can share a panel though none depends on another.
            if (top > 0 && haveSameRows((int) unclaimed[top - 1], node) && tryMerge((int) unclaimed[top - 1], node)) {
                parentOf[(int) unclaimed[--top]] = node;
            }
            unclaimed[top++] = (long) exact.below()[node] << Integer.SIZE | node;
        }
    }

    /** True of roots, and of siblings that both have only the first row of their parent column, or both all. */
    private boolean haveSameRows(int one, int other) {
        int column = tree.parent[exact.first()[one + 1] - 1];
        return column == tree.parent[exact.first()[other + 1] - 1]
                && exact.below()[one] == exact.below()[other]
                && (exact.below()[one] <= 1 || exact.below()[one] == tree.counts[column]);
    }

    /** Tries the children with the most rows first, since they bring the fewest zeros. */
    private void adopt(int node, long[] children, int from, int to) {
        int below = exact.below()[node];
        width[node] = exact.width(node);
        nonzeros[node] = entries(width[node], below);
        seconds[node] = price(width[node], below);
        if (to - from > 1) {
            Arrays.sort(children, from, to);
        }
        int wide = 0;
        for (int i = from; i < to; i++) {
            wide += width[(int) children[i]] >= Supernodes.WIDE ? 1 : 0;
        }
        for (int i = to - 1; i >= from; i--) {
            if (wide < 2 || width[(int) children[i]] < Supernodes.WIDE) {
                tryMerge((int) children[i], node);
            }
        }
    }

    private boolean tryMerge(int child, int node) {
        int below = exact.below()[node];
        int together = width[node] + width[child];
        long allowed = MOST_FILL * (nonzeros[node] + nonzeros[child]) + (long) FREE_FILL_PER_COLUMN * together;
        double mergedSeconds = entries(together, below) <= allowed ? price(together, below) : Double.POSITIVE_INFINITY;
        merged[child] = exact.first()[node] < tree.end && mergedSeconds < seconds[node] + seconds[child];
        if (merged[child]) {
            width[node] = together;
            nonzeros[node] += nonzeros[child];
            seconds[node] = mergedSeconds;
        }
        return merged[child];
    }

    private double price(int columns, int below) {
        if (columns >= SMALL || below >= SMALL) {
            return cost.seconds(columns, below);
        }
        if (knownSeconds[columns * SMALL + below] == 0) {
            knownSeconds[columns * SMALL + below] = cost.seconds(columns, below);
        }
        return knownSeconds[columns * SMALL + below];
    }

    private static long entries(long width, long below) {
        return width * (width + 1) / 2 + width * below;
    }

    /** Those that stay keep their order, which is a postorder of the merged tree too. */
    private Supernodes regroup() {
        int[] group = new int[exact.count()];
        int groups = 0;
        for (int node = 0; node < exact.count(); node++) {
            group[node] = merged[node] ? -1 : groups++;
        }
        int[] first = new int[groups + 1];
        int[] below = new int[groups];
        int[] parent = new int[groups];
        int[] order = new int[exact.order().length];
        for (int node = 0; node < exact.count(); node++) {
            if (!merged[node]) {
                first[group[node]] = width[node];
            }
        }
        Permutations.accumulate(first);
        for (int node = exact.count() - 1; node >= 0; node--) {
            int above = parentOf[node] < 0 ? -1 : group[parentOf[node]];
            if (merged[node]) {
                group[node] = above;
            } else {
                below[group[node]] = exact.below()[node];
                parent[group[node]] = above;
            }
            first[group[node]] -= exact.width(node);
            System.arraycopy(exact.order(), exact.first()[node], order, first[group[node]], exact.width(node));
        }
        return new Supernodes(order, first, below, parent);
    }
}
