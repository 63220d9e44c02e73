package dev.arak.ordering.separator;

/**
 * A few graph distances for each vertex, which stand in for geometry. Within a piece, an edge changes a coordinate by
 * at most 1, so each level set separates the piece and every part of it. Only a piece's owner writes its coordinates.
 */
public final class PseudoCoordinates {
    static final int AXES = 8;
    /** Coordinates are clamped to [0, GREATEST], which keeps the property above. */
    static final int GREATEST = 0x7FFF;

    private static final int AXES_PER_WORD = 4;

    /** The coordinates of a vertex share two words, since they are read together. */
    private final long[] low;

    private final long[] high;

    public PseudoCoordinates(int size) {
        low = new long[size];
        high = new long[size];
    }

    int get(int v, int axis) {
        return (int) ((axis < AXES_PER_WORD ? low : high)[v] >>> shift(axis)) & GREATEST;
    }

    /** Gives {@code vertices[k]} the coordinate {@code values[k]}, for a range of k. */
    void set(int axis, int[] vertices, int[] values, int from, int to) {
        long[] words = axis < AXES_PER_WORD ? low : high;
        int shift = shift(axis);
        long others = ~((long) GREATEST << shift);
        for (int k = from; k < to; k++) {
            words[vertices[k]] = (words[vertices[k]] & others) | ((long) Math.min(GREATEST, values[k]) << shift);
        }
    }

    /** Adds a weight to v's level on every axis, in a table that has level l of axis a at AXES·l + a. */
    void tally(int v, int weight, int[] table) {
        tally(low[v], 0, weight, table);
        tally(high[v], AXES_PER_WORD, weight, table);
    }

    private static void tally(long word, int firstAxis, int weight, int[] table) {
        table[AXES * (char) word + firstAxis] += weight;
        table[AXES * (char) (word >>> 16) + firstAxis + 1] += weight;
        table[AXES * (char) (word >>> 32) + firstAxis + 2] += weight;
        table[AXES * (char) (word >>> 48) + firstAxis + 3] += weight;
    }

    private static int shift(int axis) {
        return Character.SIZE * (axis & (AXES_PER_WORD - 1));
    }
}
