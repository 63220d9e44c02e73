package dev.arak.solver.refine;

import dev.arak.solver.vectors.Vector;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * Estimates norms of A⁻¹ from a few solves, by Hager's ascent with Higham's safeguards. An estimate is a lower bound, and
 * rarely too low by more than a factor of three.
 */
public final class InverseNorm {
    private static final int MOST_ASCENTS = 4;

    private final UnaryOperator<Vector> times;
    private final UnaryOperator<Vector> adjointTimes;
    private final Vector zero;
    private final int order;
    private final boolean complex;

    /** For the 1-norm of a matrix that is known by its products, which may overwrite their vector. */
    private InverseNorm(UnaryOperator<Vector> times, UnaryOperator<Vector> adjointTimes, Vector zero) {
        this.times = times;
        this.adjointTimes = adjointTimes;
        this.zero = zero;
        order = zero.re.length;
        complex = zero.isComplex();
    }

    /** The 1-norm condition number of the scaled matrix. */
    public static double condition(LinearSystem system, LinearSystem transposed, boolean hermitian) {
        system.admit(4, "the condition estimate");
        InverseNorm inverse = new InverseNorm(
                scaled(system),
                adjoint(scaled(transposed), hermitian),
                Vector.zeros(system.unknownScales.length, system.complex, system.loops));
        return inverse.order == 0 ? 1 : inverse.value() * transposed.scaledNorm();
    }

    /**
     * A bound on ‖x − A⁻¹·b‖ / ‖x‖ in the infinity norm: that of |A⁻¹|·(|r| + what rounding may hide in r), as in LAPACK's xGERFS.
     *
     * @param solver applies A⁻¹, and {@code transposedSolver} A⁻ᵀ or for a Hermitian matrix A⁻¹ again
     */
    public static double forwardError(
            LinearSystem system,
            UnaryOperator<Vector> solver,
            UnaryOperator<Vector> transposedSolver,
            boolean hermitian,
            Vector b,
            Vector x) {
        system.admit(8, "the error bound");
        double[] weights = new double[b.re.length];
        Vector residual = system.operator.residual(b, x, weights);
        Arrays.setAll(weights, i -> residual.abs(i) + 2 * Math.ulp(1.0) * (weights[i] + b.abs(i)));
        UnaryOperator<Vector> adjointSolver = adjoint(transposedSolver, hermitian);
        double error = weights.length == 0
                ? 0
                : new InverseNorm(
                                v -> adjointSolver.apply(v).weigh(weights, false),
                                v -> solver.apply(v.weigh(weights, false)),
                                b.zeros())
                        .value();
        return error == 0 ? 0 : error / x.normInf();
    }

    private static UnaryOperator<Vector> scaled(LinearSystem system) {
        return b -> system.solve(b.weigh(system.equationScales, true)).weigh(system.unknownScales, true);
    }

    private static UnaryOperator<Vector> adjoint(UnaryOperator<Vector> transpose, boolean hermitian) {
        return hermitian ? transpose : b -> transpose.apply(b.conjugate()).conjugate();
    }

    private double value() {
        double estimate = ascend();
        return Double.isNaN(estimate) ? Double.POSITIVE_INFINITY : estimate;
    }

    private double ascend() {
        Vector x = zero.zeros();
        Arrays.fill(x.re, 1.0 / order);
        Vector image = times.apply(x);
        double best = image.norm1();
        for (int ascent = 0, previous = -1; ascent < MOST_ASCENTS; ascent++) {
            Vector gradient = adjointTimes.apply(signs(image));
            int steepest = largest(gradient);
            if (previous >= 0 && gradient.abs(previous) >= gradient.abs(steepest)) {
                break;
            }
            previous = steepest;
            x = x.zeros();
            x.re[steepest] = 1;
            image = times.apply(x);
            double before = best;
            best = Math.max(best, image.norm1());
            if (!(best > before)) {
                break;
            }
        }
        // A vector of alternating signs and growing sizes catches the matrices that mislead the ascent.
        x = x.zeros();
        Arrays.setAll(x.re, i -> (i % 2 == 0 ? 1 : -1) * (1 + (double) i / order));
        double size = x.norm1();
        return Math.max(best, times.apply(x).norm1() / size);
    }

    private Vector signs(Vector vector) {
        for (int i = 0; i < order; i++) {
            double abs = vector.abs(i);
            vector.re[i] = abs == 0 ? 1 : vector.re[i] / abs;
            if (complex && abs != 0) {
                vector.im[i] /= abs;
            }
        }
        return vector;
    }

    private int largest(Vector vector) {
        int found = 0;
        double most = 0;
        for (int i = 0; i < order; i++) {
            if (vector.abs(i) > most) {
                most = vector.abs(i);
                found = i;
            }
        }
        return found;
    }
}
