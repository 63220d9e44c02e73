package dev.arak.kernels;

/** What there is to see of L·D·Uᵀ. Pivots are numbered in the order of their elimination. */
public enum FactorPart {
    /** Each pivot's equation as the row and its unknown as the column, in order. */
    PIVOTS,
    /** By equation and pivot, below the diagonal. */
    LOWER,
    /** By pivot and pivot. */
    DIAGONAL,
    /** By unknown and pivot, below the diagonal. */
    UPPER
}
