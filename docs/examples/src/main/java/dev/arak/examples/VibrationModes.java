package dev.arak.examples;

import dev.arak.Analysis;
import dev.arak.Arak;
import dev.arak.Factorization;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The frequency of a square membrane that lies nearest above a shift, by shift-and-invert Lanczos, and a Sturm count to prove that none was missed. */
public final class VibrationModes {
    private static final int SIDE = 40;
    private static final int N = SIDE * SIDE;
    private static final int STEPS = 30;
    private static final double SHIFT = 0.1;

    private VibrationModes() {}

    public static void main(String[] args) {
        Analysis analysis = Arak.analyze(shifted(SHIFT));
        double[] diagonal = new double[STEPS];
        double[] beside = new double[STEPS];
        int below;
        try (Factorization f = analysis.factorize(shifted(SHIFT))) {
            below = f.inertia().orElseThrow().negative();
            lanczos(f, diagonal, beside);
        }
        double eigenvalue = SHIFT + 1 / largestEigenvalue(diagonal, beside);
        System.out.printf("mode %d has the eigenvalue %.10f%n", below + 1, eigenvalue);
        if (modesBelow(analysis, eigenvalue * (1 - 1e-8)) != below
                || modesBelow(analysis, eigenvalue * (1 + 1e-8)) <= below) {
            throw new AssertionError("the Sturm count finds no first eigenvalue at " + eigenvalue);
        }
    }

    private static SparseMatrix shifted(double shift) {
        SparseMatrix.Builder a = SparseMatrix.builder(N, Symmetry.SYMMETRIC);
        for (int point = 0; point < N; point++) {
            a.add(point, point, 4 - shift);
            if (point % SIDE > 0) {
                a.add(point, point - 1, -1);
            }
            if (point >= SIDE) {
                a.add(point, point - SIDE, -1);
            }
        }
        return a.build();
    }

    private static int modesBelow(Analysis analysis, double bound) {
        try (Factorization f = analysis.factorize(shifted(bound))) {
            return f.inertia().orElseThrow().negative();
        }
    }

    /** Makes the inverse tridiagonal, with full reorthogonalization. */
    private static void lanczos(Factorization f, double[] diagonal, double[] beside) {
        List<double[]> basis = new ArrayList<>();
        double[] next = new Random(1).doubles(N, -1, 1).toArray();
        for (int step = 0; step < STEPS; step++) {
            double length = Math.sqrt(dot(next, next));
            beside[step] = step == 0 ? 0 : length;
            basis.add(Arrays.stream(next).map(value -> value / length).toArray());
            next = f.solve(basis.get(step));
            diagonal[step] = dot(next, basis.get(step));
            for (int k = 0; k < 2 * basis.size(); k++) {
                double[] known = basis.get(k % basis.size());
                double share = dot(next, known);
                for (int i = 0; i < N; i++) {
                    next[i] -= share * known[i];
                }
            }
        }
    }

    /** By bisection: a bound is above all eigenvalues if the shifted matrix has only negative pivots. */
    private static double largestEigenvalue(double[] diagonal, double[] beside) {
        double low = 0;
        double high = 1e9;
        for (int halving = 0; halving < 100; halving++) {
            double middle = (low + high) / 2;
            double pivot = -1;
            for (int k = 0; k < STEPS && pivot < 0; k++) {
                pivot = diagonal[k] - middle - beside[k] * beside[k] / pivot;
            }
            if (pivot < 0) {
                high = middle;
            } else {
                low = middle;
            }
        }
        return high;
    }

    private static double dot(double[] x, double[] y) {
        return IntStream.range(0, N).mapToDouble(i -> x[i] * y[i]).sum();
    }
}
