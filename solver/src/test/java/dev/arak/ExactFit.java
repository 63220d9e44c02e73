package dev.arak;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;

/**
 * The pseudoinverse as the limit of (AᴴA + δ·I)⁻¹·Aᴴ, with a δ far below anything that doubles can tell and digits to spare. A
 * complex matrix is a real one of twice the size, with its parts in turn.
 */
final class ExactFit {
    private static final MathContext DIGITS = new MathContext(330);
    private static final BigDecimal DELTA = new BigDecimal("1e-180");
    private static final BigDecimal LEAST_PIVOT = new BigDecimal("1e-100");

    private final int parts;
    private final BigDecimal[][] columns;
    private final BigDecimal[][] lu;
    private int pivots;

    ExactFit(SparseMatrix a, double damping) {
        DenseMatrix dense = a.toDense();
        parts = a.isComplex() ? 2 : 1;
        int order = parts * a.columns();
        columns = new BigDecimal[order][];
        Arrays.setAll(columns, j -> column(dense, j / parts, j % parts == 1));
        lu = new BigDecimal[order][order];
        for (int i = 0; i < order; i++) {
            for (int j = i; j < order; j++) {
                lu[i][j] = dot(columns[i], columns[j]);
            }
            lu[i][i] = lu[i][i].add(new BigDecimal(damping).pow(2)).add(DELTA);
        }
        for (int k = 0; k < order; k++) {
            pivots += lu[k][k].compareTo(LEAST_PIVOT) > 0 ? 1 : 0;
            for (int i = k + 1; i < order; i++) {
                lu[i][k] = lu[k][i].divide(lu[k][k], DIGITS);
                for (int j = i; j < order && lu[i][k].signum() != 0; j++) {
                    lu[i][j] = lu[i][j].subtract(lu[i][k].multiply(lu[k][j]), DIGITS);
                }
            }
        }
    }

    int rank() {
        return pivots / parts;
    }

    /** For the first column of b. */
    double[] solve(DenseMatrix b) {
        BigDecimal[] side = column(b, 0, false);
        return inverse(Arrays.stream(columns).map(column -> dot(column, side)).toArray(BigDecimal[]::new));
    }

    double[] covariances(int column) {
        BigDecimal[] unit = new BigDecimal[lu.length];
        Arrays.setAll(unit, i -> i == parts * column ? BigDecimal.ONE : BigDecimal.ZERO);
        return inverse(unit);
    }

    private double[] inverse(BigDecimal[] x) {
        for (int i = 0; i < x.length; i++) {
            for (int k = 0; k < i; k++) {
                x[i] = x[i].subtract(lu[i][k].multiply(x[k]), DIGITS);
            }
        }
        for (int i = x.length - 1; i >= 0; i--) {
            for (int k = i + 1; k < x.length; k++) {
                x[i] = x[i].subtract(lu[i][k].multiply(x[k]), DIGITS);
            }
            x[i] = x[i].divide(lu[i][i], DIGITS);
        }
        return Arrays.stream(x)
                .mapToDouble(entry -> entry.round(MathContext.DECIMAL128).doubleValue())
                .toArray();
    }

    private BigDecimal[] column(DenseMatrix a, int j, boolean timesI) {
        BigDecimal[] column = new BigDecimal[parts * a.rows()];
        Arrays.setAll(column, at -> {
            double re = timesI ? -a.imaginary(at / parts, j) : a.real(at / parts, j);
            double im = timesI ? a.real(at / parts, j) : a.imaginary(at / parts, j);
            return new BigDecimal(at % parts == 0 ? re : im);
        });
        return column;
    }

    private static BigDecimal dot(BigDecimal[] one, BigDecimal[] other) {
        BigDecimal sum = BigDecimal.ZERO;
        for (int i = 0; i < one.length; i++) {
            sum = one[i].signum() == 0 || other[i].signum() == 0 ? sum : sum.add(one[i].multiply(other[i]));
        }
        return sum;
    }
}
