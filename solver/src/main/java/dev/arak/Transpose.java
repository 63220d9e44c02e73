package dev.arak;

/** Which matrix a solve is with. */
public enum Transpose {
    /** A·x = b */
    NONE,
    /** Aᵀ·x = b */
    PLAIN,
    /** Aᴴ·x = b */
    CONJUGATE
}
