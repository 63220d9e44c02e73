package dev.arak.solver.eigen;

import dev.arak.Method;
import dev.arak.NotPositiveDefiniteException;
import dev.arak.SingularMatrixException;
import dev.arak.matrix.SparseMatrix;
import dev.arak.scheduler.Runner;
import dev.arak.solver.analysis.AnalyzedMatrix;
import dev.arak.solver.driver.Baseline;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.machine.Log;
import dev.arak.solver.symbolic.Patterns;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Makes sure that M is positive semidefinite, on which the counts rest, by the cheapest means that shows it. */
final class MassCheck {
    /** M passes if this share of its diagonal makes it definite. */
    private static final double ROUNDING = 1e-11;

    /** The chance that conjugate gradients pass an indefinite matrix. */
    private static final double CHANCE = 1e-10;

    private static final int MOST_STEPS = 200;

    private MassCheck() {}

    static void requireSemidefinite(Pencil pencil) {
        SparseMatrix m = pencil.m;
        double[] rowNorms = pencil.mass.rowNorms;
        double[] diagonal = IntStream.range(0, m.rows())
                .map(row -> Patterns.find(m, row, row))
                .mapToDouble(entry -> entry < 0 ? 0 : m.real(entry))
                .toArray();
        if (IntStream.range(0, m.rows()).allMatch(row -> 2 * diagonal[row] >= rowNorms[row])) {
            return;
        }
        if (!m.isComplex()
                && IntStream.range(0, m.rows()).allMatch(row -> diagonal[row] > 0 || rowNorms[row] == 0)
                && conjugateGradientsConverge(m, diagonal)) {
            return;
        }
        Log.debug("mass: a factorization tests whether it is semidefinite");
        SparseMatrix raised = m.plus(
                1, Pencil.diagonal(m.rows(), row -> rowNorms[row] == 0 ? 1 : ROUNDING * Math.abs(diagonal[row])));
        Settings once = pencil.settings.with(pencil.settings.options().toBuilder()
                .method(Method.CHOLESKY)
                .ignoreZeros(true)
                .expectedFactorizations(1));
        try {
            new Baseline(AnalyzedMatrix.of(raised, once)).factorize(raised).close();
        } catch (NotPositiveDefiniteException | SingularMatrixException indefinite) {
            throw new IllegalArgumentException(
                    "M is not positive semidefinite, as a mass matrix must be; for a geometric stiffness, ask for buckling",
                    indefinite);
        }
    }

    /**
     * While every curvature is positive, the residual's part along an eigenvalue that is not cannot shrink. A Gaussian right-hand side has such a part, so convergence shows that there is none.
     * With its diagonal as the preconditioner, a consistent mass matrix is well conditioned, however fine the mesh.
     */
    private static boolean conjugateGradientsConverge(SparseMatrix m, double[] diagonal) {
        SplittableRandom random = new SplittableRandom(1);
        double[] weights =
                Arrays.stream(diagonal).map(entry -> entry > 0 ? 1 / entry : 0).toArray();
        double[] r = Arrays.stream(diagonal)
                .map(entry -> Math.sqrt(entry) * random.nextGaussian())
                .toArray();
        double[] p = new double[r.length];
        double[] q = new double[r.length];
        double before = Double.POSITIVE_INFINITY;
        for (int step = 0; step < MOST_STEPS; step++) {
            Runner.checkCancelled();
            double square = 0;
            for (int i = 0; i < r.length; i++) {
                square += r[i] * r[i] * weights[i];
            }
            if (square <= CHANCE * CHANCE) {
                return true;
            }
            for (int i = 0; i < r.length; i++) {
                p[i] = r[i] * weights[i] + square / before * p[i];
            }
            m.multiply(1, p, 0, q);
            double curvature = 0;
            for (int i = 0; i < r.length; i++) {
                curvature += p[i] * q[i];
            }
            if (!(curvature > 0)) {
                return false;
            }
            for (int i = 0; i < r.length; i++) {
                r[i] -= square / curvature * q[i];
            }
            before = square;
        }
        return false;
    }
}
