package dev.arak.sequences;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Optional;

/** Dense Gaussian elimination, three ways: for the inverse, for the inertia, and for exact singularity. */
final class Elimination {
    /** A prime that is 1 modulo 4, so that −1 has a square root. */
    private static final long PRIME = 998_244_353;

    private static final long ROOT_OF_MINUS_ONE = power(3, (PRIME - 1) / 4);

    /** A⁻¹, and det A as phase·exp(logAbs). */
    record Inverse(Dense matrix, double logAbs, Wide phase) {}

    private record Position(int row, int column) {}

    private Elimination() {}

    /** Gauss and Jordan's method in place, with complete pivoting. It is empty if a pivot vanishes. */
    static Optional<Inverse> invert(Dense matrix) {
        int n = matrix.rows;
        Wide[][] a = matrix.toArray();
        Position[] pivots = new Position[n];
        double logAbs = 0;
        Wide phase = Wide.ONE;
        for (int k = 0; k < n; k++) {
            pivots[k] = largest(a, k);
            swapRows(a, k, pivots[k].row);
            swapColumns(a, k, pivots[k].column);
            Wide pivot = a[k][k];
            if (pivot.isZero()) {
                return Optional.empty();
            }
            logAbs += Math.log(pivot.abs());
            boolean oneSwap = (pivots[k].row == k) != (pivots[k].column == k);
            phase = phase.times(oneSwap ? pivot.phase().negated() : pivot.phase());
            Wide reciprocal = pivot.reciprocal();
            a[k][k] = Wide.ONE;
            a[k] = Arrays.stream(a[k]).map(reciprocal::times).toArray(Wide[]::new);
            for (int i = 0; i < n; i++) {
                if (i != k) {
                    Wide multiplier = a[i][k].negated();
                    a[i][k] = Wide.ZERO;
                    addRow(a[i], multiplier, a[k]);
                }
            }
        }
        // The rows of A are the columns of its inverse.
        for (int k = n - 1; k >= 0; k--) {
            swapColumns(a, k, pivots[k].row);
            swapRows(a, k, pivots[k].column);
        }
        return Optional.of(new Inverse(new Dense(n, n, (i, j) -> a[i][j]), logAbs, phase));
    }

    /** Of a nonsingular Hermitian matrix, by congruences, which keep the inertia (Sylvester). */
    static int negativeEigenvalues(Dense matrix) {
        Wide[][] a = matrix.toArray();
        int negative = 0;
        for (int k = 0; k < a.length; k++) {
            Position largest = largest(a, k);
            int p = largest.row;
            int q = largest.column;
            if (p != q) {
                // Adding t times unknown q to p makes a(p, p) + a(q, q) ± 2·|a(p, q)| the pivot, so none need be 2×2.
                Wide t = a[p][q].phase().times(Math.copySign(1, a[p][p].real() + a[q][q].real()));
                addRow(a[p], t, a[q]);
                for (Wide[] row : a) {
                    row[p] = row[p].plus(row[q].times(t.conjugate()));
                }
            }
            swapRows(a, k, p);
            swapColumns(a, k, p);
            negative += a[k][k].real() < 0 ? 1 : 0;
            Wide reciprocal = a[k][k].reciprocal();
            for (int i = k + 1; i < a.length; i++) {
                addRow(a[i], a[i][k].times(reciprocal).negated(), a[k]);
            }
        }
        return negative;
    }

    /**
     * Doubles are fractions, so their determinant can be taken modulo a prime with no rounding. One nonsingular matrix in
     * 10⁹ is mistaken for a singular one.
     */
    static boolean isSingular(Dense matrix) {
        int n = matrix.rows;
        long[][] a = new long[n][n];
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                Wide entry = matrix.at(i, j);
                a[i][j] = (residue(entry.real()) + ROOT_OF_MINUS_ONE * residue(entry.imaginary())) % PRIME;
            }
        }
        for (int k = 0; k < n; k++) {
            int p = k;
            while (p < n && a[p][k] == 0) {
                p++;
            }
            if (p == n) {
                return true;
            }
            swapRows(a, k, p);
            for (int i = k + 1; i < n; i++) {
                long multiplier = a[i][k];
                for (int j = k; j < n && multiplier != 0; j++) {
                    a[i][j] = Math.floorMod(a[i][j] * a[k][k] - multiplier * a[k][j], PRIME);
                }
            }
        }
        return false;
    }

    private static long residue(double value) {
        if (value == 0) {
            return 0;
        }
        int exponent = Math.getExponent(value) - 52;
        return Math.floorMod((long) Math.scalb(value, -exponent), PRIME) * power(2, exponent) % PRIME;
    }

    private static long power(long base, long exponent) {
        return BigInteger.valueOf(base)
                .modPow(BigInteger.valueOf(exponent), BigInteger.valueOf(PRIME))
                .longValue();
    }

    private static Position largest(Wide[][] a, int from) {
        Position largest = new Position(from, from);
        double most = 0;
        for (int i = from; i < a.length; i++) {
            for (int j = from; j < a.length; j++) {
                if (a[i][j].abs() > most) {
                    most = a[i][j].abs();
                    largest = new Position(i, j);
                }
            }
        }
        return largest;
    }

    private static void addRow(Wide[] target, Wide multiplier, Wide[] source) {
        for (int j = 0; j < target.length && !multiplier.isZero(); j++) {
            if (!source[j].isZero()) {
                target[j] = target[j].plus(multiplier.times(source[j]));
            }
        }
    }

    private static <T> void swapRows(T[] rows, int one, int other) {
        T kept = rows[one];
        rows[one] = rows[other];
        rows[other] = kept;
    }

    private static void swapColumns(Wide[][] a, int one, int other) {
        for (Wide[] row : a) {
            swapRows(row, one, other);
        }
    }
}
