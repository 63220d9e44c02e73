package dev.arak.solver.refine;

import java.util.Arrays;

/** The sums of the moduli in each row of a matrix, as it is and with weighted columns. */
final class RowNorms {
    static final RowNorms NONE = new RowNorms(new double[0]);

    final double[] weights;

    /** The two sums of a row lie together. */
    private final double[] sums;

    RowNorms(double[] weights) {
        this.weights = weights;
        sums = new double[Math.multiplyExact(2, weights.length)];
    }

    boolean isWanted() {
        return sums.length > 0;
    }

    void clear() {
        Arrays.fill(sums, 0);
    }

    void add(int row, double abs, int column) {
        addSums(row, abs, abs * weights[column]);
    }

    void addSums(int row, double plain, double weighted) {
        sums[2 * row] += plain;
        sums[2 * row + 1] += weighted;
    }

    void set(int row, double plain, double weighted) {
        sums[2 * row] = plain;
        sums[2 * row + 1] = weighted;
    }

    double plain(int row) {
        return sums[2 * row];
    }

    double weighted(int row) {
        return sums[2 * row + 1];
    }
}
