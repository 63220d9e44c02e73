package dev.arak.ordering;

/** Work arrays that serve one graph after another, and are replaced only when they are too short. */
final class Scratch {
    static final int[] NO_INTS = {};
    static final byte[] NO_BYTES = {};

    private Scratch() {}

    /** The array itself if it has this length or more, and otherwise a new one: contents are not kept. */
    static int[] atLeast(int[] array, int length) {
        return array.length >= length ? array : new int[grown(array.length, length)];
    }

    static byte[] atLeast(byte[] array, int length) {
        return array.length >= length ? array : new byte[grown(array.length, length)];
    }

    /** Geometric growth, so that the garbage is bounded by a multiple of the last array. */
    static int grown(int length, int needed) {
        return Math.max(needed, (int) Math.min(length * 3L / 2, Integer.MAX_VALUE - 8));
    }
}
