package dev.arak.scheduler;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** The data that a node holds away from its home. When they exceed its capacity, the least recently used leave. */
final class Copies {
    static final Copies NONE = new Copies(0);

    private final double capacityBytes;
    private final Map<Integer, Double> bytesOf = new LinkedHashMap<>(16, 0.75f, true);
    private double bytes;

    Copies(double capacityBytes) {
        this.capacityBytes = capacityBytes;
    }

    boolean has(int piece) {
        return bytesOf.containsKey(piece);
    }

    void use(int piece, double size) {
        bytes += bytesOf.put(piece, size) == null ? size : 0;
        while (bytes > capacityBytes && !bytesOf.isEmpty()) {
            Iterator<Double> oldest = bytesOf.values().iterator();
            bytes -= oldest.next();
            oldest.remove();
        }
    }

    void clear() {
        bytesOf.clear();
        bytes = 0;
    }
}
