package dev.arak.solver.refine;

import static dev.arak.solver.refine.Iterate.greater;

import dev.arak.kernels.band.Screen;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Vector;

/** The largest of an {@link Iterate}'s sizes and errors on a piece of its rows. The pieces are the same for any number of threads. */
final class RowErrors {
    /** The rows of a piece: a multiple of a screen's. */
    static final int ROWS = 1 << 14;

    /** Arioli, Demmel and Duff's bound, for each unknown, on the share of a row's reach that can be mere noise. */
    private static final double NOISE = 1000 * Math.ulp(1.0);

    /** A right-hand side below this share of its row's reach is the tail of something, and not worth steps of its own. */
    private static final double NEGLIGIBLE = 1e-40;

    double size;
    double scaledSize;
    double largestMiss;
    double largestSide;
    double scaledMiss;
    double scaledSide;
    double coarseError;
    double componentwiseError;
    double strictError;
    double failingResidual;

    /** An error that no row needs to be looked at for. */
    double harmless;

    private final Iterate iterate;
    private final LinearSystem system;
    private final Vector x;
    private final Vector residual;
    private final double tolerance;

    RowErrors(Iterate iterate, LinearSystem system, double tolerance) {
        this.iterate = iterate;
        this.system = system;
        this.tolerance = tolerance;
        x = iterate.x;
        residual = iterate.residual;
    }

    void clear() {
        largestMiss = largestSide = scaledMiss = scaledSide = harmless = 0;
        coarseError = componentwiseError = strictError = failingResidual = 0;
    }

    void findSizes(int from, int to) {
        double[] scales = system.unknownScales;
        double most = 0;
        double mostScaled = 0;
        for (int i = from; i < to; i++) {
            double abs = x.abs(i);
            most = greater(most, abs);
            if (!(abs <= mostScaled * scales[i])) {
                mostScaled = Math.max(mostScaled, abs / scales[i]);
            }
        }
        size = most;
        scaledSize = mostScaled;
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
            if (miss <= Iterate.rounding(tolerance) * own) {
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
        double rounding = Iterate.rounding(tolerance);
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
        double reach = bounded(
                lesser(norms.rows.plain(row) * iterate.size, norms.rows.weighted(row) * iterate.scaledSize) + side);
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

    /** Where a denominator overflows, the largest number stands in for it, which can only overstate the error. */
    private static double bounded(double denominator) {
        return lesser(denominator + Screen.UNDERFLOW, Double.MAX_VALUE);
    }

    private static double lesser(double one, double other) {
        return one < other ? one : other;
    }
}
