package dev.arak;

/** How a matrix is factorized. */
public enum Method {
    /**
     * Chosen from the values at each factorization: Cholesky for a Hermitian matrix with a positive diagonal, LDLᵀ if
     * that breaks down or the matrix is otherwise symmetric, and LU for the rest.
     */
    AUTO,
    /** No pivoting: for Hermitian positive definite matrices, and on request for complex symmetric ones. */
    CHOLESKY,
    /** 1×1 and 2×2 pivots, for any symmetric or Hermitian matrix. */
    LDLT,
    /** Row pivoting, for any square matrix. */
    LU
}
