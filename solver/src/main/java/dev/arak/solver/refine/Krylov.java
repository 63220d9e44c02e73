package dev.arak.solver.refine;

import dev.arak.kernels.Complex;
import dev.arak.solver.vectors.Vector;
import java.util.ArrayList;
import java.util.List;

/** One cycle of a Krylov method for A·d = r, preconditioned by the factor, with residuals measured after scaling. */
final class Krylov {
    static final int MOST_STEPS = 30;

    /** After a few steps of grace, an impatient cycle wants the residual to shrink by this factor a step. */
    private static final double SLOWEST_RATE = 0.6;

    private static final int STEPS_OF_GRACE = 5;

    private final LinearSystem system;
    private final double[] rowScales;
    private final double reduction;
    private final boolean impatient;
    private final int mostSteps;

    /** The residual is divided by this, so that no square of an entry leaves the range of doubles. */
    private final double size;

    private final Vector residual;
    private int steps;

    /** @param reduction the factor by which the residual is to shrink
     * @param impatient whether to stop as soon as it shrinks slowly
     */
    Krylov(LinearSystem system, Vector residual, double reduction, boolean impatient, int mostSteps) {
        this.mostSteps = mostSteps;
        this.impatient = impatient;
        this.system = system;
        this.reduction = reduction;
        rowScales = system.equationScales;
        size = residual.normInf(rowScales, false);
        this.residual = residual.copy().scale(1 / size);
    }

    int steps() {
        return steps;
    }

    private void admitStep() {
        system.admit(4, "the refinement");
    }

    private boolean goesOn(double shrunkTo) {
        boolean slow = impatient && steps > STEPS_OF_GRACE && shrunkTo > Math.pow(SLOWEST_RATE, steps - STEPS_OF_GRACE);
        return steps < mostSteps && shrunkTo > reduction && !slow;
    }

    /** For a Hermitian positive definite matrix and factor. */
    Vector conjugateGradients() {
        Vector correction = residual.zeros();
        Vector direction = residual.zeros();
        double previous = 1;
        while (goesOn(residual.normInf(rowScales, false))) {
            steps++;
            admitStep();
            Vector preconditioned = system.solve(residual);
            double energy = residual.dot(preconditioned).re();
            direction = preconditioned.add(new Complex(energy / previous, 0), direction);
            previous = energy;
            Vector image = system.operator.times(direction);
            double length = energy / direction.dot(image).re();
            if (!(length > 0 && Double.isFinite(length))) {
                break;
            }
            correction.add(new Complex(length, 0), direction);
            residual.add(new Complex(-length, 0), image);
        }
        return correction.scale(size);
    }

    /**
     * Flexible GMRES: it keeps the preconditioned vectors, and so stays backward stable however much the factor's
     * solves round (Arioli, Duff, Gratton and Pralet).
     */
    Vector gmres() {
        double initial = residual.weigh(rowScales, false).norm2();
        List<Vector> basis = new ArrayList<>(List.of(residual.scale(1 / initial)));
        List<Vector> directions = new ArrayList<>();
        LeastSquares projected = new LeastSquares(initial);
        while (goesOn(projected.residual() / initial)) {
            admitStep();
            Vector direction = system.solve(basis.get(steps++).copy().weigh(rowScales, true));
            Vector image = system.operator.times(direction).weigh(rowScales, false);
            Complex[] column = new Complex[steps];
            for (int i = 0; i < steps; i++) {
                column[i] = basis.get(i).dot(image);
                image.add(column[i].times(-1), basis.get(i));
            }
            double remainder = image.norm2();
            if (!projected.append(column, remainder)) {
                break;
            }
            directions.add(direction);
            basis.add(image.scale(1 / remainder));
        }
        Vector correction = residual.zeros();
        Complex[] weights = projected.solve();
        for (int i = 0; i < weights.length; i++) {
            correction.add(weights[i], directions.get(i));
        }
        return correction.scale(size);
    }

    /** min ‖β·e₁ - H·y‖ for a Hessenberg matrix that grows by columns, kept triangular by Givens rotations. */
    private static final class LeastSquares {
        private final List<Complex[]> columns = new ArrayList<>();
        private final Complex[] cosines = new Complex[MOST_STEPS];
        private final double[] sines = new double[MOST_STEPS];
        private final Complex[] rightHandSide = new Complex[MOST_STEPS + 1];

        LeastSquares(double beta) {
            rightHandSide[0] = new Complex(beta, 0);
        }

        double residual() {
            return rightHandSide[columns.size()].abs();
        }

        /** Refuses a column that adds nothing. */
        boolean append(Complex[] column, double subdiagonal) {
            int last = columns.size();
            for (int i = 0; i < last; i++) {
                rotate(column, i);
            }
            double length = Math.hypot(column[last].abs(), subdiagonal);
            if (!(length > 0 && Double.isFinite(length))) {
                return false;
            }
            cosines[last] = column[last].times(1 / length);
            sines[last] = subdiagonal / length;
            column[last] = new Complex(length, 0);
            rightHandSide[last + 1] = Complex.ZERO;
            rotate(rightHandSide, last);
            return columns.add(column);
        }

        private void rotate(Complex[] vector, int i) {
            Complex upper = cosines[i].conjugate().times(vector[i]).plus(vector[i + 1].times(sines[i]));
            vector[i + 1] = cosines[i].times(vector[i + 1]).minus(vector[i].times(sines[i]));
            vector[i] = upper;
        }

        Complex[] solve() {
            Complex[] y = new Complex[columns.size()];
            for (int i = y.length - 1; i >= 0; i--) {
                Complex sum = rightHandSide[i];
                for (int j = i + 1; j < y.length; j++) {
                    sum = sum.minus(columns.get(j)[i].times(y[j]));
                }
                y[i] = sum.times(1 / columns.get(i)[i].re());
            }
            return y;
        }
    }
}
