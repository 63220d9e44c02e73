package dev.arak.solver.engine;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The sign of each unknown's pivot, what the pivot must exceed, and what replaces it if it does not. */
@SuppressWarnings("ArrayRecordComponent")
public record Regularization(int[] signs, double threshold, double replacement) {
    public boolean isSameAs(@Nullable Regularization other) {
        return other != null
                && Arrays.equals(signs, other.signs)
                && threshold == other.threshold
                && replacement == other.replacement;
    }
}
