package dev.arak.solver.refine;

import dev.arak.solver.vectors.Vector;
import java.util.Arrays;

/** An approximate solution, and how good it is. */
public final class Iterate {
    final Vector b;
    final Vector residual;
    public final Vector x;

    /** ‖b - A·x‖ / (‖A‖·‖x‖ + ‖b‖) in infinity norms; infinite if x is not finite. */
    public final double backwardError;

    /** The worse of that and the same for the scaled system, in which small rows count as much as large ones. */
    final double error;

    /** ‖b − A·x‖ / ‖b‖ and ‖A‖·‖x‖ / ‖b‖ for the scaled system; the second bounds its condition number from below. */
    public final double relativeResidual;

    public final double growth;

    /** The solves that went into x after the first. */
    public final int steps;

    /** The backward errors of the iterates that led here, and last its own. */
    public final double[] history;

    Iterate(LinearSystem system, Vector b, Vector x, int steps, double[] before) {
        this.b = b;
        this.x = x;
        this.steps = steps;
        residual = system.operator.residual(b, x);
        backwardError = ratio(residual.normInf(), system.norm(), x.normInf(), b.normInf());
        history = Arrays.copyOf(before, before.length + 1);
        history[before.length] = backwardError;
        double[] rows = system.equationScales;
        double scaledSize = x.normInf(system.unknownScales, true);
        double scaledResidual = residual.normInf(rows, false);
        double scaledSide = b.normInf(rows, false);
        error = Math.max(backwardError, ratio(scaledResidual, system.scaledNorm(), scaledSize, scaledSide));
        relativeResidual = scaledResidual == 0 ? 0 : scaledResidual / scaledSide;
        growth = scaledSize == 0 ? 0 : system.scaledNorm() * scaledSize / scaledSide;
    }

    /** Where the denominator overflows, the largest number stands in for it, which can only overstate the error. */
    private static double ratio(double residual, double matrix, double solution, double rightHandSide) {
        double ratio = residual == 0 ? 0 : residual / Math.min(Double.MAX_VALUE, matrix * solution + rightHandSide);
        return Double.isFinite(solution) && !Double.isNaN(ratio) ? ratio : Double.POSITIVE_INFINITY;
    }
}
