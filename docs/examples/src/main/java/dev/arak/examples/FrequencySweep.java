package dev.arak.examples;

import dev.arak.Analysis;
import dev.arak.Arak;
import dev.arak.Factorization;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import java.util.stream.IntStream;

/**
 * The response of a damped square membrane to a unit force at one point: (K − ω²·I + i·ω·c·I)·x = f over a range of ω.
 * The matrix is complex symmetric, and one analysis serves every frequency.
 */
public final class FrequencySweep {
    private static final int SIDE = 30;
    private static final int N = SIDE * SIDE;
    private static final int DRIVEN = 10 * SIDE + 12;
    private static final double DAMPING = 0.02;

    private FrequencySweep() {}

    public static void main(String[] args) {
        double[] force = new double[N];
        force[DRIVEN] = 1;
        Analysis analysis = Arak.analyze(dynamicStiffness(0.2));
        for (int step = 1; step <= 10; step++) {
            double omega = 0.04 * step;
            try (Factorization f = analysis.factorize(dynamicStiffness(omega))) {
                DenseMatrix x = f.solve(DenseMatrix.of(N, 1, force)).x();
                System.out.printf("omega %.2f: amplitude %.3f%n", omega, amplitude(x, DRIVEN));
                checkEnergy(omega, x);
            }
        }
    }

    private static SparseMatrix dynamicStiffness(double omega) {
        SparseMatrix.Builder a = SparseMatrix.builder(N, Symmetry.SYMMETRIC);
        for (int point = 0; point < N; point++) {
            a.add(point, point, 4 - omega * omega, omega * DAMPING);
            if (point % SIDE > 0) {
                a.add(point, point - 1, -1);
            }
            if (point >= SIDE) {
                a.add(point, point - SIDE, -1);
            }
        }
        return a.build();
    }

    private static double amplitude(DenseMatrix x, int point) {
        return Math.hypot(x.real(point, 0), x.imaginary(point, 0));
    }

    /** In each cycle the dampers absorb the work that the force does. */
    private static void checkEnergy(double omega, DenseMatrix x) {
        double supplied = -x.imaginary(DRIVEN, 0);
        double absorbed = IntStream.range(0, N)
                .mapToDouble(point -> omega * DAMPING * Math.pow(amplitude(x, point), 2))
                .sum();
        if (!(Math.abs(supplied - absorbed) < 1e-11 * absorbed)) {
            throw new AssertionError("the force supplies " + supplied + ", and the dampers absorb " + absorbed);
        }
    }
}
