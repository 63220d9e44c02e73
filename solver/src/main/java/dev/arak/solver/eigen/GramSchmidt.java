package dev.arak.solver.eigen;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * One pass of Gram–Schmidt on a block W, from inner products alone: W = V·C + Q·R, where V is orthonormal and
 * Q = (W − V·C)·T. It is a Cholesky factorization of what V leaves of Wᵀ·W.
 */
final class GramSchmidt {
    /** A smaller share of a vector's square is lost to rounding. The vector is then only scaled up, for the next pass. */
    private static final double LEAST_PIVOT = 1e-14;

    /** The most that T may magnify rounding errors, if Q is to count as orthonormal. */
    private static final double MOST_GROWTH = 2;

    /** The vectors of Q, and a row of R and a column of T for each. */
    int kept;

    final double[][] r;
    private final double[][] t;
    boolean isOrthonormal = true;

    /**
     * @param gram Wᵀ·W
     * @param c Vᵀ·W
     * @param leastShare for each vector, the share of its square that must be left if it is to be kept
     */
    GramSchmidt(double[][] gram, double[][] c, IntToDoubleFunction leastShare) {
        int width = gram.length;
        double[][] left = new double[width][width];
        for (int i = 0; i < width; i++) {
            for (int j = i; j < width; j++) {
                left[i][j] = (gram[i][j] + gram[j][i]) / 2;
            }
        }
        for (double[] row : c) {
            subtractSquare(row, left);
        }
        r = new double[width][width];
        t = new double[width][width];
        for (int j = 0; j < width; j++) {
            if (gram[j][j] > 0 && Math.max(left[j][j], 0) >= leastShare.applyAsDouble(j) * gram[j][j]) {
                keep(j, gram, left);
            }
        }
    }

    private static void subtractSquare(double[] row, double[][] upper) {
        for (int i = 0; i < upper.length; i++) {
            for (int j = i; j < upper.length; j++) {
                upper[i][j] -= row[i] * row[j];
            }
        }
    }

    private void keep(int j, double[][] gram, double[][] left) {
        boolean isLost = left[j][j] < LEAST_PIVOT * gram[j][j];
        double length = Math.sqrt(isLost ? LEAST_PIVOT * gram[j][j] : left[j][j]);
        r[kept][j] = length;
        for (int later = j + 1; !isLost && later < left.length; later++) {
            r[kept][later] = left[j][later] / length;
        }
        subtractSquare(r[kept], left);
        for (int i = 0; i <= j; i++) {
            double sum = i == j ? 1 : 0;
            for (int earlier = 0; earlier < kept; earlier++) {
                sum -= t[i][earlier] * r[earlier][j];
            }
            t[i][kept] = sum / length;
            isOrthonormal &= sum * sum * gram[i][i] <= MOST_GROWTH * MOST_GROWTH * length * length;
        }
        kept++;
    }

    /** −C·T, which is the part of V in Q. */
    double[][] weightsOf(double[][] c) {
        double[][] weights = new double[c.length][kept];
        for (int p = 0; p < c.length; p++) {
            for (int i = 0; i < t.length; i++) {
                for (int j = 0; j < kept; j++) {
                    weights[p][j] -= c[p][i] * t[i][j];
                }
            }
        }
        return weights;
    }

    /** The same, followed by T, for a basis in which W follows V. */
    double[][] weightsWithOwn(double[][] c) {
        return stacked(weightsOf(c), t);
    }

    static double[][] stacked(double[][] upper, double[][] lower) {
        double[][] both = Arrays.copyOf(upper, upper.length + lower.length);
        System.arraycopy(lower, 0, both, upper.length, lower.length);
        return both;
    }
}
