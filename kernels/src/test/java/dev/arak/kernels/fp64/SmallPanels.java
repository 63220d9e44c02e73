package dev.arak.kernels.fp64;

import dev.arak.kernels.Factor;
import java.util.stream.IntStream;

/** Shows the tests of other packages which sweep a factor's panels take. */
public final class SmallPanels {
    private SmallPanels() {}

    /** For a factor in double precision. */
    public static long count(Factor factor) {
        boolean[] small = ((PackedFactor) factor).small;
        return IntStream.range(0, small.length).filter(panel -> small[panel]).count();
    }
}
