package dev.arak.solver.refine;

import dev.arak.solver.vectors.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An approximate solution, and how good it is. Norms alone are blind to every row but the largest, so each row's residual
 * is held against that row's own terms.
 */
public final class Iterate {
    /** Arioli, Demmel and Duff's bound, for each unknown, on the share of a row's reach that can be mere noise. */
    private static final double NOISE = 1000 * Math.ulp(1.0);

    /** A right-hand side below this share of its row's reach is the tail of something, and not worth steps of its own. */
    private static final double NEGLIGIBLE = 1e-40;

    /** Below this, underflow takes a term's digits. */
    private static final double UNDERFLOW = Double.MIN_NORMAL / Math.ulp(1.0);

    public final Vector x;

    /** Without the entries that are no more than rounding errors, which would drown the rows that are still wrong. */
    final Vector residual;

    /** ‖b - A·x‖ / (‖A‖·‖x‖ + ‖b‖) in infinity norms. Like all the errors, it is infinite if x is not finite. */
    public double backwardError;

    /**
     * Oettli and Prager's max |rᵢ| / (|A|·|x| + |b|)ᵢ. A row whose terms are all noise is held against its reach instead
     * (Arioli, Demmel and Duff). That is its norm times that of x, as given or as scaled, whichever is less.
     */
    public double componentwiseError;

    /** With every row held against its reach.  */
    private double coarseError;

    /** With no row excused that has a right-hand side, and the others less readily where the units are in doubt.  */
    private double strictError;

    /** The scaled residual of the rows that fail those two. It shows progress while their errors are stuck at 1. */
    private double failingResidual;

    /** ‖b − A·x‖ / ‖b‖ and ‖A‖·‖x‖ / ‖b‖ for the scaled system; the second bounds its condition number from below. */
    public double relativeResidual;

    public double growth;

    /** ‖x‖ and ‖C⁻¹·x‖ */
    double size;

    double scaledSize;

    /** The solves that went into x after the first. */
    public int steps;

    /** The backward errors of the iterates that led here, and last its own. */
    private final double[] history = new double[Refinement.MOST_ITERATES];

    private int generation;

    private final double tolerance;

    /** Room for a solution for right-hand sides like this one. */
    Iterate(Vector like, double tolerance) {
        this.tolerance = tolerance;
        x = like.zeros();
        residual = like.zeros();
    }

    /** Finds out how good x is, which has come from another iterate by so many solves, or is the first. */
    void measure(LinearSystem system, Residual sums, Vector b, @Nullable Iterate before, int solves) {
        system.residual(sums, b, x, residual);
        double most = 0;
        double mostScaled = 0;
        for (int i = 0; i < x.re.length; i++) {
            most = greater(most, x.abs(i));
            mostScaled = greater(mostScaled, x.abs(i) / system.unknownScales[i]);
        }
        size = most;
        scaledSize = mostScaled;
        judge(system, b, sums);
        if (goal() != Goal.NONE) {
            dropRoundingErrors(b, sums);
        }
        steps = before == null ? 0 : before.steps + solves;
        generation = before == null ? 0 : before.generation + 1;
        System.arraycopy(before == null ? history : before.history, 0, history, 0, generation);
        history[generation] = backwardError;
    }

    public double[] history() {
        return Arrays.copyOf(history, generation + 1);
    }

    private void judge(LinearSystem system, Vector b, Residual sums) {
        LinearSystem.Norms norms = system.norms();
        double noise = NOISE * x.re.length;
        double coarse = 0;
        double componentwise = 0;
        double strict = 0;
        double failing = 0;
        double harmless = 0;
        double largest = 0;
        double largestSide = 0;
        double scaledResidual = 0;
        double scaledSide = 0;
        for (int i = 0; i < x.re.length; i++) {
            double miss = residual.abs(i);
            double side = b.abs(i);
            double own = bounded(sums.size(i) + side);

            largest = greater(largest, miss);
            largestSide = greater(largestSide, side);
            scaledResidual = greater(scaledResidual, miss * system.equationScales[i]);
            scaledSide = greater(scaledSide, side * system.equationScales[i]);

            // Nearly every row is no worse than some earlier one, which takes no division to see.
            if (miss <= harmless * own) {
                continue;
            }
            double reach = bounded(lesser(norms.rows.plain(i) * size, norms.rows.weighted(i) * scaledSize) + side);
            double error = miss / own;
            double excused = miss / reach;
            coarse = greater(coarse, excused);
            double judged = own > noise * reach ? error : excused;
            double aimed = side > NEGLIGIBLE * reach ? error : lesser(error, judged * norms.distrust);
            componentwise = greater(componentwise, judged);
            strict = greater(strict, aimed);
            failing = greater(failing, aimed > tolerance ? miss * system.equationScales[i] : 0);
            // A row's reach is at least half of its own terms, so such a row passes every test.
            harmless = Math.min(tolerance / 2, Math.min(componentwise, strict));
        }
        backwardError =
                finite(largest == 0 ? 0 : largest / Math.min(Double.MAX_VALUE, norms.whole * size + largestSide));
        coarseError = Math.max(backwardError, finite(coarse));
        componentwiseError = finite(componentwise);
        strictError = finite(strict);
        failingResidual = failing;
        relativeResidual = scaledResidual == 0 ? 0 : scaledResidual / scaledSide;
        growth = scaledSize == 0 ? 0 : norms.scaled * scaledSize / scaledSide;
    }

    private void dropRoundingErrors(Vector b, Residual sums) {
        double rounding = Math.min(Math.ulp(1.0), tolerance / 8);
        for (int i = 0; i < x.re.length; i++) {
            if (residual.abs(i) <= rounding * bounded(sums.size(i) + b.abs(i))) {
                residual.clear(i);
            }
        }
    }

    /** Where a denominator overflows, the largest number stands in for it, which can only overstate the error. */
    private static double bounded(double denominator) {
        return lesser(denominator + UNDERFLOW, Double.MAX_VALUE);
    }

    private static double lesser(double one, double other) {
        return one < other ? one : other;
    }

    /** Keeps a NaN. The test is nearly always true, which makes it cheaper than the maximum. */
    static double greater(double most, double value) {
        return value <= most ? most : Math.max(most, value);
    }

    private double finite(double error) {
        return Double.isFinite(size) && !Double.isNaN(error) ? error : Double.POSITIVE_INFINITY;
    }

    /** The error that decides whether this is a solution. */
    public double error() {
        return Math.max(coarseError, componentwiseError);
    }

    /** The error that decides for a factor which is not that of the matrix, and so may be wrong in just the small rows. */
    public double strictError() {
        return Math.max(error(), strictError);
    }

    /** What refinement works on, in this order. The last leaves a margin, so that no verdict hangs on how a residual was rounded. */
    enum Goal {
        COARSE,
        COMPONENTWISE,
        STRICT,
        MARGIN,
        NONE
    }

    Goal goal() {
        return coarseError > tolerance
                ? Goal.COARSE
                : componentwiseError > tolerance
                        ? Goal.COMPONENTWISE
                        : strictError > tolerance
                                ? Goal.STRICT
                                : backwardError > tolerance / 8 ? Goal.MARGIN : Goal.NONE;
    }

    double goalsError() {
        return switch (goal()) {
            case COARSE -> coarseError;
            case COMPONENTWISE -> componentwiseError;
            case STRICT -> strictError;
            case MARGIN, NONE -> backwardError;
        };
    }

    /** Whether this has reached the other's goal, or has come so many times nearer to it. */
    boolean beats(Iterate other, double times) {
        int further = goal().compareTo(other.goal());
        boolean rowByRow = goal() == Goal.COMPONENTWISE || goal() == Goal.STRICT;
        return further > 0
                || (further == 0
                        && (goalsError() * times < other.goalsError()
                                || (rowByRow && failingResidual * times < other.failingResidual)));
    }
}
