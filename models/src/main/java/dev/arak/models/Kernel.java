package dev.arak.models;

/**
 * PaStiX's kernels, in its order. {@code CBLK} is a whole panel and {@code BLOK} one block of it; {@code 1D} and
 * {@code 2D} are storage layouts; {@code FR} and {@code LR} are full and low rank.
 */
public enum Kernel {
    GETRF,
    HETRF,
    POTRF,
    /** The complex symmetric LLᵀ. */
    PXTRF,
    SYTRF,
    TRSM_CBLK_1D,
    TRSM_CBLK_2D,
    TRSM_CBLK_LR,
    TRSM_BLOK_2D,
    TRSM_BLOK_LR,
    GEMM_CBLK_1D1D,
    GEMM_CBLK_1D2D,
    GEMM_CBLK_2D2D,
    GEMM_CBLK_FRLR,
    GEMM_CBLK_LRLR,
    GEMM_BLOK_2D2D,
    GEMM_BLOK_LRLR
}
