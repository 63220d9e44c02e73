package dev.arak;

import dev.arak.matrix.SparseMatrix;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Well-conditioned matrices on which sparse solvers go wrong, as dense rows. */
enum Traps {
    /** Scattered entries, with no diagonal to speak of. */
    SCATTERED {
        @Override
        double[][] make(int n, Random random) {
            double[][] a = new double[n][n];
            for (int i = 0; i < n; i++) {
                a[i][n - 1 - i] = 2;
                for (int k = 0; k < 3; k++) {
                    a[i][random.nextInt(n)] += random.nextDouble(-1, 1);
                }
            }
            return a;
        }
    },
    /** A strip's Laplacian less its first row and last column: a matching's scales grow along it. */
    MINOR {
        @Override
        double[][] make(int n, Random random) {
            double[][] whole = new double[n + 1][n + 1];
            for (int i = 1; i <= n; i++) {
                for (int j : i < 4 ? List.of(i - 1) : i % 4 == 0 ? List.of(i - 4) : List.of(i - 1, i - 4)) {
                    double weight = random.nextDouble(0.5, 2);
                    whole[i][i] += weight;
                    whole[j][j] += weight;
                    whole[i][j] -= weight;
                    whole[j][i] -= weight;
                }
            }
            return Stream.of(whole).skip(1).map(row -> Arrays.copyOf(row, n)).toArray(double[][]::new);
        }
    },
    /** Wilkinson's matrix with a second full column: each row doubles the last two. */
    WILKINSON {
        @Override
        double[][] make(int n, Random random) {
            double[][] a = new double[n][n];
            double below = -random.nextDouble(0.8, 3.9);
            for (int i = 0; i < n; i++) {
                Arrays.fill(a[i], 0, i, below);
                a[i][i] = 1;
                a[i][n - 1] = 1;
                a[i][n - 2] = i % 2 == 0 ? 2 : -1;
            }
            return a;
        }
    },
    /** Multiple shooting, with a growing and a decaying mode. */
    SHOOTING {
        @Override
        double[][] make(int n, Random random) {
            double[][] a = new double[n][n];
            double coupling = random.nextDouble(1, 2.5);
            a[0][n - 2] = 1;
            a[1][n - 1] = 1;
            for (int i = 0; i < n; i++) {
                a[i][i] = 1;
                if (i >= 2) {
                    a[i][i - 2] = -coupling - 0.5;
                    a[i][(i - 2) ^ 1] = -coupling;
                }
            }
            return a;
        }
    };

    /** The order is even. */
    abstract double[][] make(int n, Random random);

    /** [0 Aᵀ; A 0], whose eigenvalues are ± A's singular values. */
    static double[][] augmented(double[][] a) {
        int n = a.length;
        double[][] both = new double[2 * n][2 * n];
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                both[n + i][j] = a[i][j];
                both[j][n + i] = a[i][j];
            }
        }
        return both;
    }

    /** With no zero stored. */
    static SparseMatrix sparse(double[][] a) {
        SparseMatrix.Builder builder = SparseMatrix.builder(a.length, a.length);
        for (int i = 0; i < a.length; i++) {
            for (int j = 0; j < a.length; j++) {
                if (a[i][j] != 0) {
                    builder.add(i, j, a[i][j]);
                }
            }
        }
        return builder.build();
    }

    static double[][] copy(double[][] a) {
        return Stream.of(a).map(double[]::clone).toArray(double[][]::new);
    }

    /** The sign and the logarithm of the determinant, and the ratio of the largest pivot to the smallest, by complete pivoting. */
    static double[] eliminate(double[][] given) {
        double[][] a = copy(given);
        int n = a.length;
        double sign = 1;
        double log = 0;
        double least = Double.POSITIVE_INFINITY;
        double most = 0;
        for (int k = 0; k < n; k++) {
            int p = k;
            int q = k;
            for (int i = k; i < n; i++) {
                for (int j = k; j < n; j++) {
                    if (Math.abs(a[i][j]) > Math.abs(a[p][q])) {
                        p = i;
                        q = j;
                    }
                }
            }
            Collections.swap(Arrays.asList(a), p, k);
            for (double[] row : a) {
                double moved = row[q];
                row[q] = row[k];
                row[k] = moved;
            }
            sign *= Math.signum(a[k][k]) * (p == k ? 1 : -1) * (q == k ? 1 : -1);
            log += Math.log(Math.abs(a[k][k]));
            least = Math.min(least, Math.abs(a[k][k]));
            most = Math.max(most, Math.abs(a[k][k]));
            for (int i = k + 1; i < n; i++) {
                double times = a[i][k] / a[k][k];
                for (int j = k + 1; j < n; j++) {
                    a[i][j] -= times * a[k][j];
                }
            }
        }
        return new double[] {sign, log, most / least};
    }
}
