package dev.arak.kernels;

/**
 * The five factorizations, by LAPACK's names. All are held as A = L·D·Uᵀ with L and U unit lower triangular and D
 * block diagonal, so they differ only in what U is and in how pivots are chosen.
 */
public enum Form {
    /** Cholesky, free of square roots: U = conj(L), and D is positive. */
    POTRF,
    /** Cholesky of a complex symmetric matrix: U = L, with the pivots taken as they come. */
    PXTRF,
    /** U = L, with 1×1 and 2×2 pivots. */
    SYTRF,
    /** U = conj(L), with 1×1 and 2×2 pivots. */
    HETRF,
    /** U is a matrix of its own, and rows are exchanged. */
    GETRF;

    /** The number of triangles that are stored. */
    public int triangles() {
        return this == GETRF ? 2 : 1;
    }

    /** Whether U = conj(L). */
    public boolean conjugates() {
        return this == POTRF || this == HETRF;
    }

    /** Whether pivots are searched for. */
    public boolean pivots() {
        return this != POTRF && this != PXTRF;
    }

    /** The real operations of a factorization whose real Cholesky counterpart takes so many. */
    public double operations(NumberType type, double choleskyOperations) {
        return choleskyOperations * triangles() * (type.complex() ? 4 : 1);
    }
}
