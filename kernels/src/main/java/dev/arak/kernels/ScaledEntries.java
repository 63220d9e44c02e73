package dev.arak.kernels;

import dev.arak.matrix.SparseMatrix;

/** The matrix to factorize: the stored values, moved by the map, times the scales of their new row and column. */
@SuppressWarnings("ArrayRecordComponent")
public record ScaledEntries(SparseMatrix matrix, EntryMap map, double[] rowScale, double[] columnScale) {}
