package dev.arak.solver.symbolic;

/** Permutations as arrays: {@code order[k]} is what comes k-th. */
public final class Permutations {
    private Permutations() {}

    public static int[] identity(int size) {
        int[] order = new int[size];
        for (int k = 0; k < size; k++) {
            order[k] = k;
        }
        return order;
    }

    public static int[] inverse(int[] order) {
        int[] position = new int[order.length];
        for (int k = 0; k < order.length; k++) {
            position[order[k]] = k;
        }
        return position;
    }

    /** The values in the given order. */
    public static int[] gather(int[] values, int[] order) {
        int[] gathered = new int[order.length];
        for (int k = 0; k < order.length; k++) {
            gathered[k] = values[order[k]];
        }
        return gathered;
    }

    /** Turns counts, in place, into where each bucket ends; filling the buckets backwards then leaves their starts. */
    public static void accumulate(int[] counts) {
        for (int i = 1; i < counts.length; i++) {
            counts[i] = Math.addExact(counts[i], counts[i - 1]);
        }
    }

    /** The order that sorts by a key in [0, keys), and keeps equal keys as they come. */
    public static int[] sortedBy(int[] key, int keys) {
        int[] end = new int[keys + 1];
        for (int value : key) {
            end[value]++;
        }
        accumulate(end);
        int[] order = new int[key.length];
        for (int i = key.length - 1; i >= 0; i--) {
            order[--end[key[i]]] = i;
        }
        return order;
    }
}
