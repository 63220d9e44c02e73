package dev.arak.solver.machine;

import java.util.Locale;

/** The operations around the factorization that have an execution plan. A size is a vector's length unless noted. */
public enum Operation {
    UPDATE,
    NORM,
    DOT,
    PERMUTATION,
    /** The sparse product, by stored entries. */
    PRODUCT,
    /** The triangular solve, by the entries that its two sweeps read, times the right-hand sides. */
    SOLVE;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
