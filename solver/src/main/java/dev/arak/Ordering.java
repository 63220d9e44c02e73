package dev.arak;

/** How the unknowns are ordered to keep the factor sparse. */
public enum Ordering {
    /**
     * Minimum degree. If about twenty factorizations would repay the time of a nested dissection, that is tried too, and
     * the one with fewer operations is kept.
     */
    AUTO,
    /** Slower to find, and usually much better for large 3D problems. It pays most when factorizations repeat. */
    NESTED_DISSECTION,
    /** Approximate minimum degree: quick to find, and good for small or irregular problems. */
    MINIMUM_DEGREE,
    /** The unknowns as they come, or as {@link Options.Builder#permutation} orders them. */
    NATURAL
}
