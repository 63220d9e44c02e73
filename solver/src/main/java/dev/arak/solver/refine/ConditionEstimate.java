package dev.arak.solver.refine;

import dev.arak.solver.vectors.Vector;
import java.util.Arrays;

/**
 * Estimates ‖A‖₁·‖A⁻¹‖₁ from a few solves, by Hager's ascent with Higham's safeguards. The estimate is a lower bound,
 * and rarely too low by more than a factor of three.
 */
public final class ConditionEstimate {
    private static final int MOST_ASCENTS = 4;

    private final LinearSystem system;
    private final LinearSystem transposed;
    private final boolean hermitian;
    private final boolean complex;
    private final boolean scaled;
    private final int order;

    /**
     * @param transposed the same object as {@code system} unless the matrix is general
     * @param scaled whether to estimate for R·A·C, or for A as the caller gave it
     */
    public ConditionEstimate(
            LinearSystem system, LinearSystem transposed, boolean hermitian, boolean complex, boolean scaled) {
        this.system = system;
        this.transposed = transposed;
        this.hermitian = hermitian;
        this.complex = complex;
        this.scaled = scaled;
        order = system.unknownScales.length;
    }

    public double value() {
        double estimate = order == 0 ? 1 : inverseNorm() * (scaled ? transposed.scaledNorm() : transposed.norm());
        return Double.isNaN(estimate) ? Double.POSITIVE_INFINITY : estimate;
    }

    private double inverseNorm() {
        Vector x = Vector.zeros(order, complex, system.loops);
        Arrays.fill(x.re, 1.0 / order);
        Vector image = solve(system, x);
        double best = image.norm1();
        for (int ascent = 0, previous = -1; ascent < MOST_ASCENTS; ascent++) {
            Vector gradient = solveAdjoint(signs(image));
            int steepest = largest(gradient);
            if (previous >= 0 && gradient.abs(previous) >= gradient.abs(steepest)) {
                break;
            }
            previous = steepest;
            x = x.zeros();
            x.re[steepest] = 1;
            image = solve(system, x);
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
        return Math.max(best, solve(system, x).norm1() / size);
    }

    /** Overwrites b. */
    private Vector solve(LinearSystem with, Vector b) {
        return scaled ? with.solve(b.weigh(with.equationScales, true)).weigh(with.unknownScales, true) : with.solve(b);
    }

    private Vector solveAdjoint(Vector b) {
        return hermitian ? solve(system, b) : solve(transposed, b.conjugate()).conjugate();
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
