package dev.arak.kernels.fp64.lowrank;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;

import dev.arak.kernels.Fp64;
import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.dense.Gemv;
import dev.arak.kernels.fp64.micro.MicroKernels;
import dev.arak.kernels.fp64.micro.Sliver;
import java.util.Arrays;

/**
 * M ≈ X·Y for a real matrix, by Gram–Schmidt with column pivoting, stopped when every column's remainder is within the
 * tolerance. M is only read: a step orthogonalizes one column and takes one product Mᵀ·q, so rank r costs about 2·m·n·r.
 */
final class RankRevealingQr {
    /** What updating a squared norm may lose, as a share of its first value. */
    private static final double ROUNDING = 64 * Math.ulp(Sliver.narrow(1));

    private final MicroKernels micro;
    private final Gemv gemv;

    final Block x = new Block(1);

    /** Row after row. */
    double[] y = {};

    long operations;

    private double[] q = {};
    private double[] weights = {};

    /** A bound on the square of each column's remainder. */
    private double[] remainders = {};

    RankRevealingQr(MicroKernels micro) {
        this.micro = micro;
        gemv = new Gemv(micro, 1);
    }

    /** The rank, or -1 if it would exceed the most. The rows that pad M's last sliver must be zero. */
    int factor(Block m, int rows, int columns, double tolerance, int mostRank) {
        x.reshape(rows, mostRank);
        y = Sliver.atLeast(y, mostRank * columns);
        q = Sliver.atLeast(q, Sliver.padded(rows));
        weights = Sliver.atLeast(weights, mostRank);
        measure(m, rows, columns);
        int rank = 0;
        for (int pivot = largest(columns); !(remainders[pivot] <= tolerance * tolerance); pivot = largest(columns)) {
            double norm = orthogonalize(m, rows, columns, pivot, rank);
            remainders[pivot] = 0;
            if (norm <= tolerance) {
                continue;
            }
            if (rank == mostRank || !Double.isFinite(norm)) {
                return -1;
            }
            for (int i = 0; i < Sliver.padded(rows); i++) {
                q[i] /= norm;
                x.data[x.at(i, rank)] = q[i];
            }
            gemv.transposedProduct(m, rows, columns, q, 0, y, rank * columns);
            for (int j = 0; j < columns; j++) {
                remainders[j] -= y[rank * columns + j] * y[rank * columns + j];
            }
            operations += 2L * rows * (columns + 3L * rank);
            rank++;
        }
        return rank;
    }

    private void measure(Block m, int rows, int columns) {
        remainders = Sliver.atLeast(remainders, columns);
        Arrays.fill(remainders, 0, columns, 0);
        for (int sliver = 0; sliver < Sliver.count(rows); sliver++) {
            for (int j = 0, at = m.sliver(sliver); j < columns; j++, at += ROWS) {
                double sum = 0;
                for (int i = 0; i < ROWS; i++) {
                    sum += m.data[at + i] * m.data[at + i];
                }
                remainders[j] += sum * (1 + ROUNDING);
            }
        }
    }

    private int largest(int columns) {
        int found = 0;
        for (int j = 1; j < columns; j++) {
            if (remainders[j] > remainders[found] || Double.isNaN(remainders[j])) {
                found = j;
            }
        }
        return found;
    }

    /** q = the part of a column that X lacks, projected twice so that it is orthogonal to working precision. */
    private double orthogonalize(Block m, int rows, int columns, int column, int rank) {
        for (int top = 0; top < rows; top += ROWS) {
            System.arraycopy(m.data, m.rowAt(top) + column * ROWS, q, top, ROWS);
        }
        for (int k = 0; k < rank; k++) {
            weights[k] = y[k * columns + column];
        }
        project(rows, rank);
        gemv.transposedProduct(x, rows, rank, q, 0, weights, 0);
        project(rows, rank);
        @Fp64 double squares = 0;
        for (int i = 0; i < rows; i++) {
            squares += q[i] * q[i];
        }
        return Sliver.narrow(Math.sqrt(squares));
    }

    private void project(int rows, int rank) {
        for (int top = 0; top < rows; top += ROWS) {
            micro.subtractProduct(x.data, x.rowAt(top), rank, weights, q, top);
        }
    }
}
