package dev.arak.matrix.internal;

import org.jspecify.annotations.Nullable;

/** The column-major arrays of a dense matrix, unchecked and not copied. */
@SuppressWarnings("ArrayRecordComponent")
public record DenseArrays(int rows, int columns, double[] real, double @Nullable [] imaginary) {}
