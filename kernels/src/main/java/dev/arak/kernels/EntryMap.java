package dev.arak.kernels;

/**
 * Where a matrix's stored entries go: the permuted pattern folded onto its lower triangle, by columns. The arrays are
 * shared, and nobody changes them.
 *
 * @param columnStart where each column begins in the other two arrays
 * @param row the row of each entry; complemented if the entry lay above the diagonal before the fold
 * @param source the index of each entry among the matrix's stored ones
 */
@SuppressWarnings("ArrayRecordComponent")
public record EntryMap(int[] columnStart, int[] row, int[] source) {}
