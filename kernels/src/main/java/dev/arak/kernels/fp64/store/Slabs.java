package dev.arak.kernels.fp64.store;

import dev.arak.kernels.fp64.micro.Sliver;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Room for all panels in a few large arrays. The collector leaves arrays of this size where they are, and their number
 * lifts the limit of 2³¹ entries. Each is allocated when first needed, so that the workers share the page faults.
 */
public final class Slabs {
    /** The length of the slabs of a factor below 2 GiB. */
    static final int SLAB_LENGTH = slabLength(0, Runtime.getRuntime().maxMemory());

    /** A large array begins at the start of a region, and its 16-byte header would make every column straddle two lines. */
    public static final int FIRST_CACHE_LINE = Sliver.ROWS - 16 / Double.BYTES;

    /** A slab is full if less than one part in so many is free. */
    private static final int NEGLIGIBLE_PART = 512;

    private final Slab[] slabOf;
    private final int[] offsetOf;
    private final int[] lengthOf;
    private final List<Slab> slabs = new ArrayList<>();

    /** The collector gives a slab whole regions, however little of the last it uses. So a panel takes the first gap that fits. */
    public Slabs(int[] lengths) {
        lengthOf = lengths;
        slabOf = new Slab[lengths.length];
        offsetOf = new int[lengths.length];
        int longest = slabLength(
                IntStream.of(lengths).asLongStream().sum() * Double.BYTES,
                Runtime.getRuntime().maxMemory());
        List<Slab> open = new ArrayList<>();
        for (int panel = 0; panel < lengths.length; panel++) {
            int first = 0;
            while (first < open.size() && lengths[panel] > longest - open.get(first).length) {
                first++;
            }
            if (first == open.size()) {
                open.add(new Slab());
                slabs.add(open.get(first));
            }
            Slab slab = open.get(first);
            slabOf[panel] = slab;
            offsetOf[panel] = slab.length;
            slab.length += lengths[panel];
            if (longest - slab.length < longest / NEGLIGIBLE_PART) {
                open.remove(first);
            }
        }
    }

    /**
     * Just under a multiple of every region size that the collector may choose. A large factor has large panels, and so
     * gets large slabs. A nearly full heap has its free space in several stretches, so a small heap gets small ones.
     */
    static int slabLength(long factorBytes, long heapBytes) {
        long wanted = Math.max(32 << 20, Math.min(1 << 30, factorBytes / 32));
        long bytes = Long.highestOneBit(Math.max(1 << 20, Math.min(wanted, heapBytes / 32)));
        return (int) (bytes / Double.BYTES) - 2 * Sliver.ROWS;
    }

    public double[] array(int panel) {
        return slabOf[panel].array();
    }

    public int offset(int panel) {
        return offsetOf[panel];
    }

    public int length(int panel) {
        return lengthOf[panel];
    }

    public long pendingLength() {
        return slabs.stream()
                .filter(slab -> slab.array == null)
                .mapToLong(slab -> slab.length)
                .sum();
    }

    public long totalLength() {
        return slabs.stream().mapToLong(slab -> slab.length - FIRST_CACHE_LINE).sum();
    }

    private static final class Slab {
        private int length = FIRST_CACHE_LINE;
        private volatile double @Nullable [] array;

        double[] array() {
            double[] allocated = array;
            return allocated != null ? allocated : allocate();
        }

        private synchronized double[] allocate() {
            double[] allocated = array;
            if (allocated == null) {
                allocated = new double[length];
                array = allocated;
            }
            return allocated;
        }
    }
}
