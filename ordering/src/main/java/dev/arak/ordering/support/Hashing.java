package dev.arak.ordering.support;

/** Hashes of integers. They also stand in for random numbers, which thus depend on nothing but their arguments. */
public final class Hashing {
    private Hashing() {}

    public static int mix(int value) {
        long spread = (value + 1L) * 0x9E3779B97F4A7C15L;
        return (int) (((spread ^ (spread >>> 32)) * 0x9E3779B97F4A7C15L) >>> 32);
    }

    /** A number in [0, bound), spread evenly as the value varies. */
    public static int below(int bound, int value) {
        return (int) ((Integer.toUnsignedLong(mix(value)) * bound) >>> 32);
    }
}
