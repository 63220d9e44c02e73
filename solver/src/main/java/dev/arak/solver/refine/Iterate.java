package dev.arak.solver.refine;

import dev.arak.kernels.band.Screen;
import dev.arak.solver.vectors.Column;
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

    private final LinearSystem system;
    private final double tolerance;

    /** Of the rows that have been judged so far: ‖r‖ and ‖b‖, as given and as scaled, and an error that none needs to be looked at for. */
    private double largestMiss;

    private double largestSide;
    private double scaledMiss;
    private double scaledSide;
    double harmless;

    Iterate(LinearSystem system, boolean complex, double tolerance) {
        this.system = system;
        this.tolerance = tolerance;
        x = Vector.zeros(system.unknownScales.length, complex, system.loops);
        residual = x.zeros();
    }

    /**
     * Begins to find out how good x is; then come its sizes, {@link #judge} for all rows, and {@link #conclude}.
     *
     * @param before the iterate that x is a correction to, and is added to here; null if x is the first solution
     * @param solves what the correction took
     */
    void begin(@Nullable Iterate before, int solves) {
        steps = before == null ? 0 : before.steps + solves;
        generation = before == null ? 0 : before.generation + 1;
        if (before != null) {
            x.add(before.x);
            System.arraycopy(before.history, 0, history, 0, generation);
        }
        largestMiss = largestSide = scaledMiss = scaledSide = harmless = 0;
        coarseError = componentwiseError = strictError = failingResidual = 0;
    }

    void findSizes() {
        double[] scales = system.unknownScales;
        double most = 0;
        double mostScaled = 0;
        for (int i = 0; i < scales.length; i++) {
            double abs = x.abs(i);
            most = greater(most, abs);
            if (!(abs <= mostScaled * scales[i])) {
                mostScaled = Math.max(mostScaled, abs / scales[i]);
            }
        }
        size = most;
        scaledSize = mostScaled;
    }

    /** Takes the sizes that a screen has found so far, which spares the judging of the rows that it has passed. */
    void takeSizes(Screen screen, int lane) {
        size = screen.largest(Screen.SOLUTION, false, lane);
        scaledSize = screen.largest(Screen.SOLUTION, true, lane);
        largestSide = screen.largest(Screen.SIDE, false, lane);
        scaledSide = screen.largest(Screen.SIDE, true, lane);
        largestMiss = screen.largest(Screen.RESIDUAL, false, lane);
        scaledMiss = screen.largest(Screen.RESIDUAL, true, lane);
    }

    /** The share of a row's terms up to which its residual is a rounding error. */
    static double rounding(double tolerance) {
        return Math.min(Math.ulp(1.0), tolerance / 8);
    }

    public double[] history() {
        return Arrays.copyOf(history, generation + 1);
    }

    /** Takes in a range of the residual's rows. Their |A|·|x| lie in {@code sizes}, so many apart from the first on. */
    void judge(Column b, int from, int to, double[] sizes, int first, int step) {
        for (int i = from; i < to; i++) {
            if (!x.isComplex()) {
                i = passHarmless(b, i, to - 1, sizes, first + (i - from) * step, step);
            }
            double miss = residual.abs(i);
            double side = b.abs(i);
            double own = bounded(sizes[first + (i - from) * step] + side);
            largestMiss = greater(largestMiss, miss);
            largestSide = greater(largestSide, side);
            scaledMiss = greater(scaledMiss, miss * system.equationScales[i]);
            scaledSide = greater(scaledSide, side * system.equationScales[i]);
            if (!(miss <= harmless * own)) {
                judgeRow(i, miss, side, own);
            }
            if (miss <= rounding(tolerance) * own) {
                residual.clear(i);
            }
        }
    }

    /** Nearly every row is no worse than some earlier one, which takes no division to see. This passes real ones, and returns the first that is left. */
    private int passHarmless(Column b, int from, int to, double[] sizes, int first, int step) {
        double[] scales = system.equationScales;
        double[] misses = residual.re;
        double[] sides = b.re();
        double allowed = harmless;
        double rounding = rounding(tolerance);
        double most = largestMiss, mostSide = largestSide, mostScaled = scaledMiss, mostScaledSide = scaledSide;
        int i = from;
        for (int at = first, offset = b.offset(); i < to; i++, at += step) {
            double miss = Math.abs(misses[i]);
            double side = Math.abs(sides[offset + i]);
            double own = sizes[at] + side + Screen.UNDERFLOW;
            if (!(miss <= allowed * own && own <= Double.MAX_VALUE)) {
                break;
            }
            most = miss > most ? miss : most;
            mostSide = side > mostSide ? side : mostSide;
            mostScaled = miss * scales[i] > mostScaled ? miss * scales[i] : mostScaled;
            mostScaledSide = side * scales[i] > mostScaledSide ? side * scales[i] : mostScaledSide;
            // Rounding errors are as common as others, so a branch would be mispredicted.
            long keep = Double.doubleToRawLongBits(rounding * own - miss) >> (Long.SIZE - 1);
            misses[i] = Double.longBitsToDouble(Double.doubleToRawLongBits(misses[i]) & keep);
        }
        largestMiss = most;
        largestSide = mostSide;
        scaledMiss = mostScaled;
        scaledSide = mostScaledSide;
        return i;
    }

    private void judgeRow(int row, double miss, double side, double own) {
        LinearSystem.Norms norms = system.norms();
        double reach = bounded(lesser(norms.rows.plain(row) * size, norms.rows.weighted(row) * scaledSize) + side);
        double error = miss / own;
        double excused = miss / reach;
        double judged = own > NOISE * x.re.length * reach ? error : excused;
        double aimed = side > NEGLIGIBLE * reach ? error : lesser(error, judged * norms.distrust);
        coarseError = greater(coarseError, excused);
        componentwiseError = greater(componentwiseError, judged);
        strictError = greater(strictError, aimed);
        failingResidual = greater(failingResidual, aimed > tolerance ? miss * system.equationScales[row] : 0);
        // A row's reach is at least half of its own terms, so such a row passes every test.
        harmless = Math.min(tolerance / 2, Math.min(componentwiseError, strictError));
    }

    void conclude() {
        LinearSystem.Norms norms = system.norms();
        backwardError = finite(
                largestMiss == 0 ? 0 : largestMiss / Math.min(Double.MAX_VALUE, norms.whole * size + largestSide));
        coarseError = Math.max(backwardError, finite(coarseError));
        componentwiseError = finite(componentwiseError);
        strictError = finite(strictError);
        relativeResidual = scaledMiss == 0 ? 0 : scaledMiss / scaledSide;
        growth = scaledSize == 0 ? 0 : norms.scaled * scaledSize / scaledSide;
        history[generation] = backwardError;
    }

    /** Where a denominator overflows, the largest number stands in for it, which can only overstate the error. */
    private static double bounded(double denominator) {
        return lesser(denominator + Screen.UNDERFLOW, Double.MAX_VALUE);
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

    public boolean isFinite() {
        return Double.isFinite(size);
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
