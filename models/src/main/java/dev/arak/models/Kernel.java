package dev.arak.models;

import java.util.Locale;

/**
 * PaStiX's kernels, in its order. {@code CBLK} is a whole panel and {@code BLOK} one block of it; {@code 1D} and
 * {@code 2D} are storage layouts; {@code FR} and {@code LR} are full and low rank.
 */
public enum Kernel {
    GETRF(Family.FACTOR),
    HETRF(Family.FACTOR),
    POTRF(Family.FACTOR),
    /** The complex symmetric LLᵀ. */
    PXTRF(Family.FACTOR),
    SYTRF(Family.FACTOR),
    TRSM_CBLK_1D(Family.TRSM),
    TRSM_CBLK_2D(Family.TRSM),
    TRSM_CBLK_LR(Family.TRSM),
    TRSM_BLOK_2D(Family.TRSM),
    TRSM_BLOK_LR(Family.TRSM),
    GEMM_CBLK_1D1D(Family.GEMM),
    GEMM_CBLK_1D2D(Family.GEMM),
    GEMM_CBLK_2D2D(Family.GEMM),
    GEMM_CBLK_FRLR(Family.GEMM),
    GEMM_CBLK_LRLR(Family.GEMM),
    GEMM_BLOK_2D2D(Family.GEMM),
    GEMM_BLOK_LRLR(Family.GEMM);

    private final Family family;

    Kernel(Family family) {
        this.family = family;
    }

    /** The kernel's name in a model file, such as {@code gemmcblk2d2d}. */
    public String label() {
        return name().replace("_", "").toLowerCase(Locale.ROOT);
    }

    public Family family() {
        return family;
    }
}
