package dev.arak.solver.update;

import dev.arak.kernels.Complex;
import dev.arak.kernels.PivotProduct;
import dev.arak.solver.symbolic.Permutations;
import java.util.stream.IntStream;

/** The LU factors, with partial pivoting, of the identity plus a small dense matrix. */
final class SmallLu {
    private final Complex[][] lu;
    private final int[] rows;

    /** For each entry, the sum of the moduli of all that went into it. */
    private final double[][] sizes;

    /** @param units the sizes of the rows, which the choice of pivots leaves out of account */
    SmallLu(Complex[][] entries, double[] units) {
        int order = entries.length;
        lu = new Complex[order][order];
        sizes = new double[order][order];
        rows = Permutations.identity(order);
        for (int i = 0; i < order; i++) {
            for (int j = 0; j < order; j++) {
                Complex entry = entries[i][j];
                lu[i][j] = i == j ? entry.plus(Complex.ONE) : entry;
                sizes[i][j] = entry.abs() + (i == j ? 1 : 0);
            }
        }
        for (int k = 0; k < order; k++) {
            eliminate(k, units);
        }
    }

    private void eliminate(int k, double[] units) {
        int best = IntStream.range(k, rows.length)
                .reduce((one, other) -> weight(rows[other], k, units) > weight(rows[one], k, units) ? other : one)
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

    private double weight(int row, int column, double[] units) {
        return lu[row][column].abs() / Math.max(units[row], Double.MIN_NORMAL);
    }

    PivotProduct determinant() {
        PivotProduct product = new PivotProduct();
        IntStream.range(0, rows.length).forEach(k -> product.include(lu[rows[k]][k]));
        product.include(rows);
        return product;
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
