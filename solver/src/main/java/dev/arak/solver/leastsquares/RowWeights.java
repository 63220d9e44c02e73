package dev.arak.solver.leastsquares;

import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.vectors.Column;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Heavy rows may hide the others from the test of the rank. No weight of a row changes the true rank, so a null space must hold
 * with the rows brought to one length too, or it is found again that way.
 */
final class RowWeights {
    private final Rectangle t;
    private final int given;
    private final Analyses analyses;

    private RowWeights(Rectangle t, int given, Analyses analyses) {
        this.t = t;
        this.given = given;
        this.analyses = analyses;
    }

    /** For a tall matrix with so many rows above those of the damping. */
    static Decomposition decompose(Rectangle t, int given, Analyses analyses) {
        return new RowWeights(t, given, analyses).decompose();
    }

    private Decomposition decompose() {
        double[] ones = Rectangle.ones(t.rows());
        long filled = Arrays.stream(t.columnSums(ones)).filter(sum -> sum > 0).count();
        double[] units = t.columnUnits(ones);
Decomposition plain = new RankRevealer(t.scaled(ones, units), units, analyses).general();
        if (plain.rank() == filled) {
            return plain;
        }
        Decomposition best = plain;
try {
            for (double[] weights : trials(units)) {
                best = best.rank() < filled && isWide(weights) ? better(best, weights) : best;
            }
            return best;
        } catch (Throwable failure) {
            best.route().close();
            throw failure;
        }
    }

    private Decomposition better(Decomposition old, double[] weights) {
double[] units = t.columnUnits(weights);
RankRevealer revealer = new RankRevealer(t.scaled(weights, units), units, analyses);
if (revealer.confirms(old)) {
    return old;
}
Decomposition even = revealer.general();
try {
    if (even.rank() < old.rank() || (even.rank() == old.rank() && !new RankRevealer(old.t(), old.units(), analyses).confirms(even))) {
        return old;
    }
    old.route().close();
    return new RankRevealer(t.scaled(Rectangle.ones(t.rows()), units), units, analyses).stiff(even);
} finally {
    even.route().close();
}
}

    /** A column in a far-off unit decides the rows' lengths, so those are also taken with each column's median entry near 1. */
    private List<double[]> trials(double[] units) {
        double[] own = weights(Rectangle.ones(t.columns()));
        if (!isWide(own) && !isWide(units)) {
            return List.of();
        }
        double[] medians = IntStream.range(0, t.columns()).mapToDouble(column -> 1 / Column.unitFor(median(column))).toArray();
        return isWide(medians) ? List.of(own, weights(medians)) : List.of(own);
    }

    private double median(int column) {
        double[] sizes = IntStream.range(t.matrix().columnStart(column), t.matrix().columnStart(column + 1))
                .mapToDouble(entry -> Scaling.magnitude(t.matrix(), entry))
                .filter(size -> size > 0)
                .sorted()
                .toArray();
        return sizes.length == 0 ? 1 : sizes[sizes.length / 2];
    }

    /** What brings each row's length near 1, over the same for the lightest row. Empty rows and the damping count as that. */
    private double[] weights(double[] units) {
        double[] weights = t.flipped().columnUnits(units);
        double[] sums = t.flipped().columnSums(units);
        IntPredicate counts = row -> row < given && sums[row] > 0;
        double most = IntStream.range(0, weights.length).filter(counts).mapToDouble(row -> weights[row]).max().orElse(1);
        Arrays.setAll(weights, row -> counts.test(row) ? weights[row] / most : 1);
        return weights;
    }

    

    private static boolean isWide(double[] scales) {
        return new Scaling(scales, scales).isWide();
    }
}
