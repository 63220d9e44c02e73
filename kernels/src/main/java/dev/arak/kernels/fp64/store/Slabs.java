package dev.arak.kernels.fp64.store;

import dev.arak.kernels.fp64.micro.Sliver;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Room for all panels in a few large arrays. The collector leaves arrays of this size where they are, and their number
 * lifts the limit of 2³¹ entries. Each is allocated when first needed, so that the workers share the page faults.
 */
public final class Slabs {
    /** The length of the slabs of a factor of moderate size. */
    static final int SLAB_LENGTH = slabLength(0, Runtime.getRuntime().maxMemory());

    /** A large array begins at the start of a region, and its 16-byte header would make every column straddle two lines. */
    public static final int FIRST_CACHE_LINE = Sliver.ROWS - 16 / Double.BYTES;

    /** A slab is full if less than one part in so many is free. */
    private static final int NEGLIGIBLE_PART = 512;

    /** A panel is large if it takes more than one part in so many of a usual slab. */
    private static final int LARGE_PART = 4;

    /** Leaves room for an array's header. */
    private static final int MARGIN = 2 * Sliver.ROWS;

    private final Slab[] slabOf;
    private final int[] offsetOf;
    private final int[] lengthOf;
    private final List<Slab> slabs = new ArrayList<>();

    /**
     * The collector gives a slab whole regions, however little of the last it uses. So the large panels come first, and any
     * other takes the first gap that fits.
     */
    public Slabs(int[] lengths) {
        lengthOf = lengths;
        slabOf = new Slab[lengths.length];
        offsetOf = new int[lengths.length];
        long total = 0;
        for (int length : lengths) {
            total += length;
        }
        int usual = slabLength(total * Double.BYTES, Runtime.getRuntime().maxMemory());
        List<Slab> open = new ArrayList<>();
        for (int panel = 0; panel < lengths.length; panel++) {
            if (lengths[panel] > usual / LARGE_PART) {
                place(panel, usual, open);
            }
        }
        for (int panel = 0; panel < lengths.length; panel++) {
            if (lengths[panel] <= usual / LARGE_PART) {
                place(panel, usual, open);
            }
        }
    }

    private void place(int panel, int usual, List<Slab> open) {
        int length = lengthOf[panel];
        int first = 0;
        while (first < open.size() && !open.get(first).takes(panel, length)) {
            first++;
        }
        if (first == open.size()) {
            long unit = (long) usual + MARGIN;
            long room = ((long) length + FIRST_CACHE_LINE + MARGIN + unit - 1) / unit * unit - MARGIN;
            // A huge slab is not allocated before its own panel is reached, whose size a damaged file may only claim.
            open.add(new Slab((int) Math.min(Integer.MAX_VALUE, room), room > LARGE_PART * unit ? panel : 0));
            slabs.add(open.get(first));
        }
        Slab slab = open.get(first);
        slabOf[panel] = slab;
        offsetOf[panel] = slab.length;
        slab.length += length;
        if (slab.room - slab.length < usual / NEGLIGIBLE_PART) {
            open.remove(first);
        }
    }

    /**
     * Just under a multiple of the collector's regions, of which a heap has at most 2048. Small slabs fit into the holes that
     * the analysis has left. A large factor has large panels, and so gets large slabs, unless the heap is nearly full.
     */
    static int slabLength(long factorBytes, long heapBytes) {
        long region = Math.min(32 << 20, 2 * Long.highestOneBit(heapBytes / 2048 - 1));
        long wanted = Math.max(Math.max(4 << 20, region), Math.min(1 << 30, factorBytes / 64));
        long bytes = Long.highestOneBit(Math.max(1 << 20, Math.min(wanted, heapBytes / 32)));
        return (int) (bytes / Double.BYTES) - MARGIN;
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
        long pending = 0;
        for (Slab slab : slabs) {
            pending += slab.array == null ? slab.length : 0;
        }
        return pending;
    }

    public long totalLength() {
        long total = 0;
        for (Slab slab : slabs) {
            total += slab.length - FIRST_CACHE_LINE;
        }
        return total;
    }

    private static final class Slab {
        private final int room;
        private final int firstPanel;
        private int length = FIRST_CACHE_LINE;
        private volatile double @Nullable [] array;

        Slab(int room, int firstPanel) {
            this.room = room;
            this.firstPanel = firstPanel;
        }

        boolean takes(int panel, int more) {
            return panel >= firstPanel && more <= room - length;
        }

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
