package dev.arak.matrix.internal;

/**
 * One thread's part in filling a matrix from a caller's arrays.
 *
 * @param spans the start and the end of each range of the caller's entries that it has to look at
 */
@SuppressWarnings("ArrayRecordComponent")
public record Share(int fromColumn, int toColumn, int[] spans) {}
