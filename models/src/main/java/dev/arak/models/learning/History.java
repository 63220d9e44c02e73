package dev.arak.models.learning;

import java.util.LinkedHashMap;
import java.util.Map;

/** The mean measured time of each shape, guarded against spikes. Thread-safe. */
public final class History {
    /** A sample that differs from what is expected by more than this factor is a spike. */
    public static final double SPIKE = 1.5;

    /** The shapes that were measured longest ago make room for new ones. */
    private static final int MOST_SHAPES = 1024;

    private static final int SAMPLES_NEEDED = 10;

    /** The shape of a call. */
    public record Sizes(int m, int n, int k) {}

    /** The mean of a shape with no accepted sample is its first one, which no later sample is averaged with. */
    public record Entry(double mean, int accepted, int rejected) {
        boolean isTrusted() {
            return accepted >= SAMPLES_NEEDED;
        }

        Entry with(double seconds) {
            if (accepted == 0) {
                return new Entry(seconds, 1, 0);
            }
            if (seconds > mean * SPIKE || seconds < mean / SPIKE) {
                return rejected + 1 >= accepted ? new Entry(seconds, 0, 0) : new Entry(mean, accepted, rejected + 1);
            }
            return new Entry(mean + (seconds - mean) / (accepted + 1), Math.min(accepted + 1, 1 << 20), rejected);
        }
    }

    private final Map<Sizes, Entry> entries = new LinkedHashMap<>();

    synchronized void observe(Sizes shape, double seconds) {
        Entry before = entries.remove(shape);
        put(shape, before == null ? new Entry(seconds, 0, 0) : before.with(seconds));
    }

    public synchronized void put(Sizes shape, Entry entry) {
        entries.put(shape, entry);
        if (entries.size() > MOST_SHAPES) {
            entries.remove(entries.keySet().iterator().next());
        }
    }

    /** A copy, oldest first. */
    public synchronized Map<Sizes, Entry> entries() {
        return new LinkedHashMap<>(entries);
    }
}
