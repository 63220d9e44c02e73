package dev.arak.examples;

import dev.arak.Analysis;
import dev.arak.Arak;
import dev.arak.Factorization;
import dev.arak.Transpose;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A Gaussian field on a grid with the precision Q = κ·I + a Laplacian: its samples, its variances, and the gradient of its likelihood in κ. */
public final class RandomField {
    private static final int SIDE = 50;
    private static final int N = SIDE * SIDE;
    private static final int SAMPLES = 400;
    private static final double KAPPA = 0.05;

    private RandomField() {}

    public static void main(String[] args) {
        Analysis analysis = Arak.analyze(precision(KAPPA));
        try (Factorization f = analysis.factorize(precision(KAPPA))) {
            Random random = new Random(1);
            DenseMatrix samples = f.solveHalf(
                    DenseMatrix.of(
                            N,
                            SAMPLES,
                            DoubleStream.generate(random::nextGaussian)
                                    .limit(N * SAMPLES)
                                    .toArray()),
                    Transpose.CONJUGATE);
            double trace = Arrays.stream(f.inverseDiagonal().realValues()).sum();
            double sampled = IntStream.range(0, SAMPLES)
                    .mapToDouble(k -> squares(samples.realColumn(k)))
                    .average()
                    .orElseThrow();
            System.out.printf("mean variance %.4f, and %.4f in the samples%n", trace / N, sampled / N);
            requireNear(sampled, trace, 0.02);

            double[] x = samples.realColumn(0);
            double gradient = (trace - squares(x)) / 2;
            System.out.printf("the log-likelihood of the first has the slope %.4f%n", gradient);
            requireNear(
                    (logLikelihood(analysis, KAPPA + 1e-6, x) - logLikelihood(analysis, KAPPA - 1e-6, x)) / 2e-6,
                    gradient,
                    1e-4);
        }
    }

    private static SparseMatrix precision(double kappa) {
        SparseMatrix.Builder q = SparseMatrix.builder(N, Symmetry.SYMMETRIC);
        for (int point = 0; point < N; point++) {
            q.add(point, point, 4 + kappa);
            if (point % SIDE > 0) {
                q.add(point, point - 1, -1);
            }
            if (point >= SIDE) {
                q.add(point, point - SIDE, -1);
            }
        }
        return q.build();
    }

    /** (log det Q − xᵀ·Q·x) / 2, where the second is the squared length of x whitened. */
    private static double logLikelihood(Analysis analysis, double kappa, double[] x) {
        try (Factorization f = analysis.factorize(precision(kappa))) {
            return (f.determinant().orElseThrow().logAbs()
                            - squares(f.multiplyHalf(DenseMatrix.of(N, 1, x), Transpose.CONJUGATE)
                                    .realColumn(0)))
                    / 2;
        }
    }

    private static double squares(double[] x) {
        return Arrays.stream(x).map(value -> value * value).sum();
    }

    private static void requireNear(double found, double expected, double share) {
        if (!(Math.abs(found - expected) <= share * Math.abs(expected))) {
            throw new AssertionError(found + " should be " + expected);
        }
    }
}
