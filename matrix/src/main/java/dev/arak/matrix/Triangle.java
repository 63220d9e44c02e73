package dev.arak.matrix;

/** One half of a square matrix, with the diagonal. */
public enum Triangle {
    /** The entries whose row is at least their column. */
    LOWER,
    /** The entries whose row is at most their column. */
    UPPER
}
