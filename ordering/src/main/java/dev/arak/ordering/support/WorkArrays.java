package dev.arak.ordering.support;

/** Work arrays that serve one graph after another, and are replaced only when they are too short. */
public final class WorkArrays {
    public static final int[] NO_INTS = {};
    public static final byte[] NO_BYTES = {};

    private WorkArrays() {}

    /** The array itself if it has this length or more, and otherwise a new one: contents are not kept. */
    public static int[] atLeast(int[] array, int length) {
        return array.length >= length ? array : new int[grown(array.length, length)];
    }

    public static byte[] atLeast(byte[] array, int length) {
        return array.length >= length ? array : new byte[grown(array.length, length)];
    }

    /** Geometric growth, so that the garbage is bounded by a multiple of the last array. */
    public static int grown(int length, int needed) {
        return Math.max(needed, (int) Math.min(length * 3L / 2, Integer.MAX_VALUE - 8));
    }
}
