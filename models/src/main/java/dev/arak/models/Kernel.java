package dev.arak.models;

import java.util.Locale;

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
    GEMM_BLOK_LRLR;

    /** The kernel's name in a model file, such as {@code gemmcblk2d2d}. */
    public String label() {
        return name().replace("_", "").toLowerCase(Locale.ROOT);
    }

    /** Returns how many sizes a call has: N alone for a factor kernel, M and N for a TRSM, and M, N and K for a GEMM. */
    public int sizeCount() {
        return name().startsWith("GEMM") ? 3 : name().startsWith("TRSM") ? 2 : 1;
    }
}
