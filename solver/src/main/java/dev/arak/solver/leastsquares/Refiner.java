package dev.arak.solver.leastsquares;

import dev.arak.InaccurateSolutionException;
import dev.arak.scheduler.Runner;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.vectors.Vector;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Refinement on r + T·x = f and Tᴴ·r = g (Björck), with residuals and x in twice the precision. Both equations are held row by row
 * against their own terms, so a heavy row hides no other, and a pair that passes solves a nearby least-squares problem exactly.
 */
final class Refiner {
    private static final double TOLERANCE = 1e-13;
    private static final double EPSILON = Math.ulp(1.0);

    /** Arioli, Demmel and Duff's bound, for each unknown, on the share of a row's reach that can be mere noise. */
    private static final double NOISE = 1000 * EPSILON;

    private static final int MOST_STEPS = 60;

    /** So many steps in a row may gain nothing. */
    private static final int PATIENCE = 2;

    private final Rectangle t;
    private final double[] units;
    private final Route route;
    private final double condition;
    private final double reciprocalCondition;

    /** The 1-norms of the rows, as T has them and in the caller's units. */
    private final double[] scaledNorms;

    private final double[] ownNorms;

    /** The backward error need not meet the tolerance. */
    record Result(Vector x, Vector r, double error) {
        Result checked() {
            return within(TOLERANCE);
        }

        Result within(double tolerance) {
            if (!(error <= tolerance)) {
                throw new InaccurateSolutionException(
                        "the least-squares solution stalled at a backward error of " + (float) error
                                + "; a singular value may be too near the rank tolerance",
                        error);
            }
            return this;
        }
    }

    Refiner(Decomposition found) {
        t = found.t();
        units = found.units();
        route = found.route();
        condition = found.condition();
        reciprocalCondition = Math.max(EPSILON, Math.min(1, found.least() / t.norm()));
        scaledNorms = t.flipped().columnSums(Rectangle.ones(t.columns()));
        ownNorms = t.flipped()
                .columnSums(Arrays.stream(units).map(unit -> 1 / unit).toArray());
    }

    /** One of the sides is null, and the other is left as it is. */
    Result solve(@Nullable Vector f, @Nullable Vector g) {
        Loops loops = Objects.requireNonNull(f != null ? f : g).loops;
        Heap.admit(10L * Double.BYTES * (t.rows() + (long) t.columns()) * (t.isComplex() ? 2 : 1), "the solve");
        Route.Step first = route.solve(f == null ? null : f.copy(), g == null ? null : route.attainable(g.copy()));
        Vector x = first.x();
        Vector r = first.r().get();
        Vector tail = x.zeros();
        Vector upper = f != null ? f : r.zeros();
        Vector lower = g != null ? g : Vector.zeros(t.columns(), t.isComplex(), loops);
        double[] rowTerms = new double[t.rows()];
        double[] columnTerms = new double[t.columns()];
        double change = 1;
        double rate = 1;
        double leastError = Double.POSITIVE_INFINITY;
        for (int step = 0, idle = 0; ; step++) {
            Runner.checkCancelled();
            Vector rowMiss = Route.minus(t.flipped().subtractAdjoint(upper, x, tail, rowTerms), r);
            Vector columnMiss = route.attainable(t.subtractAdjoint(lower, r, null, columnTerms));
            double error = backwardError(x, r, upper, lower, rowMiss, columnMiss, rowTerms, columnTerms);
            idle = rate < 0.5 || error < leastError / 2 ? 0 : idle + 1;
            leastError = Math.min(leastError, error);
            boolean converged = change * rate <= EPSILON || (step > 0 && rate >= 0.5);
            if ((error <= TOLERANCE && converged) || idle > PATIENCE || step == MOST_STEPS || !Double.isFinite(error)) {
                return new Result(x, r, error);
            }
            Route.Step correction = route.solve(rowMiss, columnMiss);
            Vector dr = correction.r().get();
            add(correction.x(), x, tail);
            r.add(dr);
            double size = f != null ? x.normInf() + EPSILON * r.normInf() : r.normInf();
            double next = size == 0 ? 0 : (f != null ? correction.x() : dr).normInf() / size;
            rate = change == 0 ? 1 : next / change;
            change = step == 0 ? next : Math.min(change, next);
        }
    }

    private static void add(Vector correction, Vector x, Vector tail) {
        add(correction.re, x.re, tail.re);
        add(correction.im, x.im, tail.im);
    }

    private static void add(double[] correction, double[] head, double[] tail) {
        for (int i = 0; i < head.length; i++) {
            double term = correction[i] + tail[i];
            double sum = head[i] + term;
            tail[i] = Rectangle.roundingError(head[i], term, sum);
            head[i] = sum;
        }
    }

    /**
     * A row whose terms are all noise is held against its norm times that of x. A miss in Tᴴ·r may also be put down to a change of f,
     * which is as many times larger as the condition number; so a residual that is zero need not be orthogonal to anything.
     */
    private double backwardError(
            Vector x,
            Vector r,
            Vector f,
            Vector g,
            Vector rowMiss,
            Vector columnMiss,
            double[] rowTerms,
            double[] columnTerms) {
        double scaledSize = x.normInf();
        double rounding = EPSILON * r.normInf();
        double ownSize = x.normInf(units, false);
        double worst = 0;
        for (int i = 0; i < rowTerms.length; i++) {
            double own = rowTerms[i] + f.abs(i) + r.abs(i);
            double reach = own + condition * rounding + Math.min(scaledNorms[i] * scaledSize, ownNorms[i] * ownSize);
            rowTerms[i] = own > NOISE * t.columns() * reach ? own : reach;
            worst = worse(worst, rowMiss.abs(i), rowTerms[i]);
        }
        double[] excuses = t.columnSums(rowTerms);
        for (int j = 0; j < columnTerms.length; j++) {
            worst = worse(
                    worst, columnMiss.abs(j), columnTerms[j] + g.abs(j) + reciprocalCondition * excuses[j] + rounding);
        }
        return Double.isNaN(worst) ? Double.POSITIVE_INFINITY : worst;
    }

    private static double worse(double worst, double miss, double terms) {
        return miss <= worst * terms ? worst : Math.max(worst, miss / (terms + Double.MIN_NORMAL / EPSILON));
    }
}
