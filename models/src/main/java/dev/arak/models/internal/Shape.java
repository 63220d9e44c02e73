package dev.arak.models.internal;

import dev.arak.models.KernelCost;

/** The sizes of one call of a kernel. */
public record Shape(int m, int n, int k) {
    public double under(KernelCost cost) {
        return cost.seconds(m, n, k);
    }
}
