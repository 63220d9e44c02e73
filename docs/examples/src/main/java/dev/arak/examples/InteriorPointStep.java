package dev.arak.examples;

import dev.arak.Analysis;
import dev.arak.Arak;
import dev.arak.Factorization;
import dev.arak.Inertia;
import dev.arak.Method;
import dev.arak.Options;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * One step of a barrier method for a problem that is not convex: minimize Σ xᵢ·xᵢ₊₁ − 2·Σ xᵢ² − μ·Σ ln xᵢ, where each pair
 * x₂ₖ + x₂ₖ₊₁ is 1. Newton's direction is sure to lead downhill only if the KKT matrix has a positive eigenvalue for each
 * variable and a negative one for each constraint, so the Hessian is shifted until the inertia says so.
 */
public final class InteriorPointStep {
    private static final int VARIABLES = 200;
    private static final int CONSTRAINTS = VARIABLES / 2;
    private static final double MU = 0.1;

    private InteriorPointStep() {}

    public static void main(String[] args) {
        double[] x = IntStream.range(0, VARIABLES)
                .mapToDouble(i -> i % 2 == 0 ? 0.4 : 0.6)
                .toArray();
        double[] direction = direction(x);

        double length = 1;
        for (int i = 0; i < VARIABLES; i++) {
            length = direction[i] < 0 ? Math.min(length, -0.9 * x[i] / direction[i]) : length; // Keeps x positive.
        }
        double[] next = x.clone();
        for (int i = 0; i < VARIABLES; i++) {
            next[i] += length * direction[i];
        }

        System.out.printf("the objective goes from %.3f to %.3f%n", objective(x), objective(next));
        boolean feasible =
                IntStream.range(0, CONSTRAINTS).allMatch(k -> Math.abs(next[2 * k] + next[2 * k + 1] - 1) < 1e-14);
        if (!(feasible && objective(next) < objective(x))) {
            throw new AssertionError("the step leaves the constraints or goes uphill");
        }
    }

    private static double[] direction(double[] x) {
        double[] rightHandSide = new double[VARIABLES + CONSTRAINTS];
        Arrays.setAll(rightHandSide, i -> i < VARIABLES ? -gradient(x, i) : 0);
        // Near the optimum, KKT matrices are ill-conditioned by design, and without allowIllConditioned the last steps
        // are refused as singular. For a convex problem, the option regularization does this and saves all pivoting.
        Options options =
                Options.builder().method(Method.LDLT).allowIllConditioned(true).build();
        Analysis analysis = Arak.analyze(kkt(x, 0), options);
        for (double shift = 0; ; shift = Math.max(10 * shift, 0.1)) {
            try (Factorization f = analysis.factorize(kkt(x, shift))) {
                Inertia inertia = f.inertia().orElseThrow();
                System.out.println("shift " + shift + ": " + inertia);
                if (inertia.equals(new Inertia(VARIABLES, CONSTRAINTS))) {
                    return f.solve(rightHandSide);
                }
            }
        }
    }

    /** The lower triangle of [H + shift·I, Jᵀ; J, 0]. */
    private static SparseMatrix kkt(double[] x, double shift) {
        SparseMatrix.Builder kkt = SparseMatrix.builder(VARIABLES + CONSTRAINTS, Symmetry.SYMMETRIC);
        for (int i = 0; i < VARIABLES; i++) {
            kkt.add(i, i, MU / (x[i] * x[i]) - 4 + shift);
            kkt.add(VARIABLES + i / 2, i, 1);
            if (i > 0) {
                kkt.add(i, i - 1, 1);
            }
        }
        return kkt.build();
    }

    private static double objective(double[] x) {
        return IntStream.range(0, VARIABLES)
                .mapToDouble(i -> x[i] * at(x, i + 1) - 2 * x[i] * x[i] - MU * Math.log(x[i]))
                .sum();
    }

    private static double gradient(double[] x, int i) {
        return at(x, i - 1) + at(x, i + 1) - 4 * x[i] - MU / x[i];
    }

    private static double at(double[] x, int i) {
        return i >= 0 && i < x.length ? x[i] : 0;
    }
}
