package dev.arak.kernels.fp64;

import dev.arak.kernels.factor.Factor;
import dev.arak.kernels.fp64.store.PanelStore;
import java.util.stream.IntStream;

/** Shows the tests of other packages which sweep a factor's panels take. */
public final class SmallPanels {
    private SmallPanels() {}

    /** For a factor in double precision. */
    public static long count(Factor factor) {
        int panels = factor.shape().layout().panels();
        try (PanelStore.Pinned pinned = ((PackedFactor) factor).store().pin(0, panels)) {
            return IntStream.range(0, panels).filter(pinned::isRegular).count();
        }
    }
}
