package dev.arak.examples;

import dev.arak.Analysis;
import dev.arak.Arak;
import dev.arak.Factorization;
import dev.arak.matrix.SparseLayout;
import dev.arak.matrix.Symmetry;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Newton's method for Bratu's equation −u″ = eᵘ on (0, 1), with u = 0 at both ends. The Jacobian's values change at each
 * step and its pattern never does, so one layout and one analysis serve all steps.
 */
public final class NewtonLoop {
    private static final int N = 999;
    private static final double H = 1.0 / (N + 1);
    private static final int MOST_STEPS = 8;

    /** u(½) from the solution in closed form; the grid is off by about H² / 70. */
    private static final double EXACT_PEAK = 0.1405392144;

    private NewtonLoop() {}

    public static void main(String[] args) {
        // Triplets in an order that suits this program: the diagonal, and then the entries below it.
        int[] rows =
                IntStream.concat(IntStream.range(0, N), IntStream.range(1, N)).toArray();
        int[] columns = IntStream.concat(IntStream.range(0, N), IntStream.range(0, N - 1))
                .toArray();
        SparseLayout layout = SparseLayout.ofTriplets(N, Symmetry.SYMMETRIC, rows, columns, rows.length, 0);

        double[] u = new double[N];
        Analysis analysis = Arak.analyze(layout.matrix(jacobian(u)));
        double change = Double.POSITIVE_INFINITY;
        for (int step = 1; step <= MOST_STEPS && change > 1e-10; step++) {
            try (Factorization f = analysis.factorize(layout.matrix(jacobian(u)))) {
                double[] correction = f.solve(residual(u));
                Arrays.setAll(u, i -> u[i] - correction[i]);
                change = Arrays.stream(correction).map(Math::abs).max().orElseThrow();
            }
            System.out.printf("step %d changes u by %.1e%n", step, change);
        }
        if (change > 1e-10 || Math.abs(u[N / 2] - EXACT_PEAK) > H * H / 50) {
            throw new AssertionError("u(1/2) is " + u[N / 2] + ", not " + EXACT_PEAK);
        }
    }

    private static double[] residual(double[] u) {
        return IntStream.range(0, N)
                .mapToDouble(
                        i -> 2 * u[i] - (i > 0 ? u[i - 1] : 0) - (i < N - 1 ? u[i + 1] : 0) - H * H * Math.exp(u[i]))
                .toArray();
    }

    /** The values, in the order of the triplets. */
    private static double[] jacobian(double[] u) {
        return IntStream.range(0, 2 * N - 1)
                .mapToDouble(entry -> entry < N ? 2 - H * H * Math.exp(u[entry]) : -1)
                .toArray();
    }
}
