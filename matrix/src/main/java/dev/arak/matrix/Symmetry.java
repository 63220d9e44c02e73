package dev.arak.matrix;

/** How the upper triangle of a matrix follows from the lower one. */
public enum Symmetry {
    /** It does not: both triangles are stored. */
    GENERAL,
    /** A = Aᵀ, for real or complex entries. */
    SYMMETRIC,
    /** A = Aᴴ, so the diagonal is real. */
    HERMITIAN,
    /** A = −Aᵀ, so the diagonal is zero. */
    SKEW_SYMMETRIC
}
