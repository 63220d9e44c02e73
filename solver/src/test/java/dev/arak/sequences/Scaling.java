package dev.arak.sequences;

import java.util.Arrays;

/** The diagonal matrices R and C of R·A·C. Their entries are powers of two, so they round nothing. */
final class Scaling {
    /** Each sweep halves the logarithm of the imbalance. */
    private static final int SWEEPS = 10;

    final double[] rows;
    final double[] columns;

    Scaling(double[] rows, double[] columns) {
        this.rows = rows;
        this.columns = columns;
    }

    static Scaling identity(int n) {
        double[] ones = new double[n];
        Arrays.fill(ones, 1);
        return new Scaling(ones, ones);
    }

    Dense applyTo(Dense a) {
        return a.scaled(rows, columns);
    }

    Scaling transposed() {
        return new Scaling(columns, rows);
    }

    Scaling select(int[] unknowns) {
        return new Scaling(
                Arrays.stream(unknowns).mapToDouble(i -> rows[i]).toArray(),
                Arrays.stream(unknowns).mapToDouble(i -> columns[i]).toArray());
    }

    /** Goes on from this scaling by Ruiz's iteration, until the largest entry of each row and column is near 1. */
    Scaling equilibrating(Dense a) {
        int n = a.rows;
        double[] moduli = a.byColumns(Wide::abs);
        double[] r = rows.clone();
        double[] c = columns.clone();
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            double[] inRow = new double[n];
            double[] inColumn = new double[n];
            for (int j = 0; j < n; j++) {
                for (int i = 0; i < n; i++) {
                    double entry = r[i] * moduli[i + j * n] * c[j];
                    inRow[i] = Math.max(inRow[i], entry);
                    inColumn[j] = Math.max(inColumn[j], entry);
                }
            }
            for (int i = 0; i < n; i++) {
                r[i] /= root(inRow[i]);
                c[i] /= root(inColumn[i]);
            }
        }
        return new Scaling(r, c);
    }

    private static double root(double value) {
        return value == 0 ? 1 : Math.scalb(1.0, Math.getExponent(value) / 2);
    }
}
