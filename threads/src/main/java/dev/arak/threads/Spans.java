package dev.arak.threads;

import java.util.Arrays;
import java.util.function.IntPredicate;

/** Where one thread's share of a list lies, if it is scattered among the others'. */
public final class Spans {

    /** A shorter gap is sooner read than skipped. */
    private static final int LEAST_GAP = 32;

    private Spans() {}

    /** The start and the end of each of some ascending ranges, which hold all the indices in a range that pass a test. */
    public static int[] where(int from, int to, IntPredicate test) {
        int[] bounds = new int[2];
        int size = 0;
        for (int index = from; index < to; index++) {
            if (test.test(index)) {
                if (size == 0 || index - bounds[size - 1] >= LEAST_GAP) {
                    bounds = size < bounds.length ? bounds : Arrays.copyOf(bounds, 2 * size);
                    bounds[size] = index;
                    size += 2;
                }
                bounds[size - 1] = index + 1;
            }
        }
        return Arrays.copyOf(bounds, size);
    }
}
