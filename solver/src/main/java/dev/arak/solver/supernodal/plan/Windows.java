package dev.arak.solver.supernodal.plan;

import dev.arak.kernels.Updates;
import dev.arak.kernels.disk.Paging;
import dev.arak.scheduler.IntList;
import dev.arak.solver.symbolic.Structure;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The order of work for a factor that is paged. The panels are made a window at a time. A window first takes the updates of all
 * earlier sources, which pass through memory once, in ascending batches. So each sum keeps its order, and its bits.
 */
record Windows(Structure structure, IntToDoubleFunction bytes, long cacheBytes) {
    /** The rest is for three batches, for panels that grow, and for the gaps between them all. */
    private static final double WINDOW_SHARE = 0.65;

    private static final double BATCH_SHARE = 0.04;

    /** Costs under which no range of a task takes more than a batch's memory. */
    double[] weights(double[] seconds, double grain) {
        return IntStream.range(0, seconds.length)
                .mapToDouble(panel ->
                        Math.max(seconds[panel], grain * bytes.applyAsDouble(panel) / (BATCH_SHARE * cacheBytes)))
                .toArray();
    }

    /** The range before which the window ends that begins with the given one. */
    int end(int[] rangeStarts, int first) {
        int end = first + 1;
        for (double taken = bytes(rangeStarts, first);
                end + 1 < rangeStarts.length && (taken += bytes(rangeStarts, end)) <= WINDOW_SHARE * cacheBytes; ) {
            end++;
        }
        return end;
    }

    private double bytes(int[] rangeStarts, int range) {
        return IntStream.range(rangeStarts[range], rangeStarts[range + 1])
                .mapToDouble(bytes)
                .sum();
    }

    /** The earlier panels that update a window. */
    List<int[]> batches(int fromPanel, int toPanel) {
        Updates updates = structure.updates();
        BitSet sources = new BitSet();
        IntStream.range(updates.start(fromPanel), updates.start(toPanel))
                .map(updates::source)
                .filter(source -> source < fromPanel)
                .forEach(sources::set);
        List<int[]> batches = new ArrayList<>();
        IntList batch = new IntList();
        double taken = 0;
        for (int source = sources.nextSetBit(0); source >= 0; source = sources.nextSetBit(source + 1)) {
            batch.add(source);
            taken += Math.max(bytes.applyAsDouble(source), Paging.PAGE_BYTES / 2.0);
            if (taken >= BATCH_SHARE * cacheBytes || source == sources.length() - 1) {
                batches.add(batch.toArray());
                batch = new IntList();
                taken = 0;
            }
        }
        return batches;
    }
}
