package dev.arak.solver.scaling;

import dev.arak.matrix.SparseMatrix;

/** Brings the diagonal near 1. No scaling of a positive definite matrix is much better (van der Sluis). */
public record DiagonalScaler(Scaling scaling) implements Scaler {
    private static final double DRIFT = 16;

    public static DiagonalScaler of(SparseMatrix lower) {
        double[] scales = new double[lower.rows()];
        for (int column = 0; column < scales.length; column++) {
            scales[column] = Scaling.corrected(1, diagonal(lower, column));
        }
        return new DiagonalScaler(new Scaling(scales, scales));
    }

    private static double diagonal(SparseMatrix lower, int column) {
        int entry = lower.columnStart(column);
        return entry < lower.columnStart(column + 1) && lower.rowIndex(entry) == column
                ? Scaling.magnitude(lower, entry)
                : 0;
    }

    @Override
    public boolean suits(SparseMatrix lower, int from, int to) {
        double[] scales = scaling.rows();
        for (int column = from; column < to; column++) {
            double scaled = diagonal(lower, column) * scales[column] * scales[column];
            if (!(scaled < DRIFT && scaled > 1 / DRIFT)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public Scaler adapted(SparseMatrix lower) {
        return of(lower);
    }
}
