package dev.arak.solver.update;

import dev.arak.kernels.Complex;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.symbolic.Permutations;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** The LU factors, with partial pivoting, of the identity plus a small dense matrix. */
final class SmallLu {
    private final Complex[][] lu;
    private final int[] rows;

    /** For each entry, the sum of the moduli of all that went into it. */
    private final double[][] sizes;

    SmallLu(int order, BiFunction<Integer, Integer, Complex> entries) {
        Heap.admit(48L * order * order, "the change");
        lu = new Complex[order][order];
        sizes = new double[order][order];
        rows = Permutations.identity(order);
        for (int i = 0; i < order; i++) {
            for (int j = 0; j < order; j++) {
                Complex entry = entries.apply(i, j);
                lu[i][j] = i == j ? entry.plus(Complex.ONE) : entry;
                sizes[i][j] = entry.abs() + (i == j ? 1 : 0);
            }
        }
        for (int k = 0; k < order; k++) {
            eliminate(k);
        }
    }

    private void eliminate(int k) {
        int best = IntStream.range(k, rows.length)
                .reduce((one, other) -> lu[rows[other]][k].abs() > lu[rows[one]][k].abs() ? other : one)
                .orElseThrow();
        int pivot = rows[best];
        rows[best] = rows[k];
        rows[k] = pivot;
        for (int i = k + 1; i < rows.length; i++) {
            Complex[] row = lu[rows[i]];
            row[k] = row[k].over(lu[pivot][k]);
            for (int j = k + 1; j < rows.length; j++) {
                row[j] = row[j].minus(row[k].times(lu[pivot][j]));
                sizes[rows[i]][j] += row[k].abs() * sizes[pivot][j];
            }
        }
    }

    /** The first column whose pivot is no more than this share of its terms, or -1. */
    int firstPivotBelow(double share) {
        return IntStream.range(0, rows.length)
                .filter(k -> !(lu[rows[k]][k].abs() > share * sizes[rows[k]][k]))
                .findFirst()
                .orElse(-1);
    }

    Complex[] solve(Complex[] b) {
        Complex[] x = new Complex[b.length];
        for (int i = 0; i < x.length; i++) {
            x[i] = b[rows[i]];
            for (int j = 0; j < i; j++) {
                x[i] = x[i].minus(lu[rows[i]][j].times(x[j]));
            }
        }
        for (int i = x.length - 1; i >= 0; i--) {
            for (int j = i + 1; j < x.length; j++) {
                x[i] = x[i].minus(lu[rows[i]][j].times(x[j]));
            }
            x[i] = x[i].over(lu[rows[i]][i]);
        }
        return x;
    }
}
