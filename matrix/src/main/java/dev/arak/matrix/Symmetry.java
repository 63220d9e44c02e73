package dev.arak.matrix;

import dev.arak.matrix.internal.Mirror;

/** How the upper triangle of a matrix follows from the lower one. */
public enum Symmetry {
    /** It does not: both triangles are stored. */
    GENERAL(Mirror.GENERAL),
    /** A = Aᵀ, for real or complex entries. */
    SYMMETRIC(Mirror.SYMMETRIC),
    /** A = Aᴴ, so the diagonal is real. */
    HERMITIAN(Mirror.HERMITIAN),
    /** A = −Aᵀ, so the diagonal is zero. */
    SKEW_SYMMETRIC(Mirror.SKEW_SYMMETRIC);

    final Mirror mirror;

    Symmetry(Mirror mirror) {
        this.mirror = mirror;
    }

    static Symmetry of(Mirror mirror) {
        if (mirror == Mirror.GENERAL) {
            return GENERAL;
        }
        return mirror == Mirror.SYMMETRIC ? SYMMETRIC : mirror == Mirror.HERMITIAN ? HERMITIAN : SKEW_SYMMETRIC;
    }
}
