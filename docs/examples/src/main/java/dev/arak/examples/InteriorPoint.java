package dev.arak.examples;

import dev.arak.Arak;
import dev.arak.Factorization;
import dev.arak.Options;
import dev.arak.Solution;
import dev.arak.Transpose;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseLayout;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Mehrotra's predictor-corrector method for a quadratic program: minimize ½·xᵀ·Q·x + cᵀ·x where A·x = b and x ≥ 0. Q is
 * tridiagonal, and each constraint sums four neighbours. Near the optimum the KKT matrices are ill-conditioned by design, and no
 * solve may reach the tolerance. The method corrects itself, so it takes what a few steps of refinement give.
 */
public final class InteriorPoint {
    private static final int VARIABLES = 2000;
    private static final int CONSTRAINTS = VARIABLES / 4;
    private static final int ORDER = VARIABLES + CONSTRAINTS;
    private static final int REFINEMENT_STEPS = 3;

    /** The KKT matrix [Q, Aᵀ; A, 0], and (−c, b). */
    private final SparseMatrix kkt = kkt();

    private final double[] goal;

    /** The variables followed by the multipliers of the constraints, and the multipliers of the bounds. */
    private final double[] x = new double[ORDER];

    private final double[] z = new double[VARIABLES];

    private InteriorPoint(double[] optimum, double[] multipliers) {
        goal = times(optimum);
        for (int i = 0; i < VARIABLES; i++) {
            goal[i] -= multipliers[i];
            x[i] = 1;
            z[i] = 1;
        }
    }

    /** The problem is made for a known optimum, at which every third variable is at its bound. */
    public static void main(String[] args) {
        double[] optimum = new double[ORDER];
        double[] multipliers = new double[VARIABLES];
        Arrays.setAll(optimum, i -> i < VARIABLES && i % 3 == 0 ? 0 : 2 + Math.sin(i));
        Arrays.setAll(multipliers, i -> i % 3 == 0 ? 2 + Math.cos(i) : 0);
        InteriorPoint method = new InteriorPoint(optimum, multipliers);
        method.optimize();
        double error = IntStream.range(0, VARIABLES)
                .mapToDouble(i -> Math.abs(method.x[i] - optimum[i]))
                .max()
                .orElseThrow();
        System.out.printf("the optimum is reached to %.1e%n", error);
        if (!(error < 1e-10)) {
            throw new AssertionError("the optimum is missed");
        }
    }

    private void optimize() {
        // Signed pivots need no search, and accept an ill-conditioned matrix.
        int[] signs = IntStream.range(0, ORDER).map(i -> i < VARIABLES ? 1 : -1).toArray();
        Options options = Options.builder().regularization(signs, 1e-13, 1e-7).build();
        SparseLayout layout =
                SparseLayout.ofCompressedColumns(ORDER, Symmetry.SYMMETRIC, kkt.columnStarts(), kkt.rowIndices(), 0);
        try (Factorization f = Arak.analyze(kkt, options).factorize(kkt)) {
            for (int step = 1; step <= 50 && gap(x, z) > 1e-14; step++) {
                double[] values = kkt.realValues();
                for (int i = 0; i < VARIABLES; i++) {
                    values[kkt.columnStart(i)] += z[i] / x[i];
                }
                f.refactorize(layout, values);
                double error = step(f);
                System.out.printf(
                        "step %2d: gap %.1e, after a solve with a backward error of %.1e%n", step, gap(x, z), error);
            }
        }
    }

    private double step(Factorization f) {
        double[] dx = new double[ORDER];
        double[] dz = new double[VARIABLES];
        direction(f, new double[VARIABLES], dx, dz);
        double length = Math.min(1, longestStep(dx, dz));
        double centre = Math.pow(gap(moved(x, length, dx), moved(z, length, dz)) / gap(x, z), 3) * gap(x, z);
        double[] products = new double[VARIABLES];
        Arrays.setAll(products, i -> centre - dx[i] * dz[i]);
        double error = direction(f, products, dx, dz);
        length = Math.min(1, 0.99 * longestStep(dx, dz));
        System.arraycopy(moved(x, length, dx), 0, x, 0, ORDER);
        System.arraycopy(moved(z, length, dz), 0, z, 0, VARIABLES);
        return error;
    }

    /** Newton's direction towards the given products xᵢ·zᵢ. Returns the backward error of its solve. */
    private double direction(Factorization f, double[] products, double[] dx, double[] dz) {
        double[] side = times(x);
        Arrays.setAll(side, i -> goal[i] - side[i] + (i < VARIABLES ? products[i] / x[i] : 0));
        Solution solution = f.solveBestEffort(DenseMatrix.of(ORDER, 1, side), Transpose.NONE, REFINEMENT_STEPS);
        Arrays.setAll(dx, i -> solution.x().real(i, 0));
        Arrays.setAll(dz, i -> (products[i] - z[i] * dx[i]) / x[i] - z[i]);
        return solution.componentwiseBackwardError();
    }

    private double longestStep(double[] dx, double[] dz) {
        double length = Double.POSITIVE_INFINITY;
        for (int i = 0; i < VARIABLES; i++) {
            length = dx[i] < 0 ? Math.min(length, -x[i] / dx[i]) : length;
            length = dz[i] < 0 ? Math.min(length, -z[i] / dz[i]) : length;
        }
        return length;
    }

    private static double[] moved(double[] from, double length, double[] direction) {
        return IntStream.range(0, from.length)
                .mapToDouble(i -> from[i] + length * direction[i])
                .toArray();
    }

    private static double gap(double[] x, double[] z) {
        return IntStream.range(0, VARIABLES)
                .mapToDouble(i -> x[i] * z[i])
                .average()
                .orElseThrow();
    }

    private double[] times(double[] vector) {
        return kkt.multiply(DenseMatrix.of(ORDER, 1, vector)).realColumn(0);
    }

    private static SparseMatrix kkt() {
        SparseMatrix.Builder kkt = SparseMatrix.builder(ORDER, Symmetry.SYMMETRIC);
        for (int i = 0; i < VARIABLES; i++) {
            kkt.add(i, i, 2).add(VARIABLES + i / 4, i, 1);
            if (i > 0) {
                kkt.add(i, i - 1, -1);
            }
        }
        return kkt.build();
    }
}
