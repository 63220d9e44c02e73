package dev.arak.solver.symbolic;

import dev.arak.scheduler.IntList;

/** Forests as parent arrays, in which a parent comes after its children and a root has -1. */
public final class Forests {
    private static final int SUBTREES_PER_PART = 2;
    private static final int SPREAD_OF_SUBTREES = 32;

    private Forests() {}

    /** The position of each node in the postorder that keeps siblings as they come. */
    static int[] postorderPositions(int[] parent) {
        int[] size = subtreeSizes(parent);
        int[] position = new int[parent.length];
        // Going down, each node takes the last free position under its parent; its size then tracks its own.
        int freeAmongRoots = parent.length;
        for (int node = parent.length - 1; node >= 0; node--) {
            if (parent[node] < 0) {
                position[node] = freeAmongRoots - 1;
                freeAmongRoots -= size[node];
            } else {
                position[node] = size[parent[node]] - 1;
                size[parent[node]] -= size[node];
            }
            size[node] = position[node];
        }
        return position;
    }

    /** The forest with each node moved to its position. */
    static int[] relabel(int[] parent, int[] position) {
        int[] moved = new int[parent.length];
        for (int node = 0; node < parent.length; node++) {
            moved[position[node]] = parent[node] < 0 ? -1 : position[parent[node]];
        }
        return moved;
    }

    /**
     * The roots of disjoint subtrees that are each worth a thread's while, for work that so many parts are to share. They hold
     * nearly all of a well-branched tree, and none of a chain.
     */
    static int[] sharedSubtrees(int[] parent, int[] size, int parts) {
        int most = parent.length / (SUBTREES_PER_PART * parts);
        IntList roots = new IntList();
        for (int node = 0; parts > 1 && node < parent.length; node++) {
            if (size[node] <= most
                    && size[node] > most / SPREAD_OF_SUBTREES
                    && (parent[node] < 0 || size[parent[node]] > most)) {
                roots.add(node);
            }
        }
        return roots.toArray();
    }

    public static int[] subtreeSizes(int[] parent) {
        int[] size = new int[parent.length];
        for (int node = 0; node < parent.length; node++) {
            size[node]++;
            if (parent[node] >= 0) {
                size[parent[node]] += size[node];
            }
        }
        return size;
    }
}
