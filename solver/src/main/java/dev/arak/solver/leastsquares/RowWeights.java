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
    /** From this condition number on, the least singular value that counts is near the tolerance. */
    private static final double NO_GAP = 1e11;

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
            List<double[]> trials = trials(units);
            for (int k = 0; k < trials.size(); k++) {
                best = best.rank() < filled && isWide(trials.get(k)) ? better(best, trials.get(k), k == 0) : best;
            }
            return best;
        } catch (Throwable failure) {
            best.route().close();
            throw failure;
        }
    }

    /** At the same rank, only the first trial may put another null space in the place of the old one. */
    private Decomposition better(Decomposition old, double[] weights, boolean isFirst) {
        double[] units = t.columnUnits(weights);
        RankRevealer revealer = new RankRevealer(t.scaled(weights, units), units, analyses);
        if (revealer.confirms(old, true)) {
            return old;
        }
        Decomposition even = revealer.general();
        try {
            boolean wins = even.rank() == old.rank()
                    ? isFirst && new RankRevealer(old.t(), old.units(), analyses).confirms(even, false)
                    : even.rank() > old.rank();
            // Where singular values fall steadily, each scaling has a rank of its own, and the caller's counts.
            if (!wins || Math.min(old.condition(), even.condition()) > NO_GAP) {
                return old;
            }
            old.route().close();
            return new RankRevealer(t.scaled(Rectangle.ones(t.rows()), units), units, analyses).stiff(even);
        } finally {
            even.route().close();
        }
    }

    /** A column in a far-off unit decides the rows' lengths, so those are first taken with each column's median entry near 1. */
    private List<double[]> trials(double[] units) {
        double[] own = weights(Rectangle.ones(t.columns()));
        // Where nothing else hints at wild units, most entries of a column may be mere rounding errors.
        double[] medians = quantiles(isWide(own) || isWide(units) ? 0.5 : 0.75);
        return isWide(medians) ? List.of(weights(medians), own) : List.of(own);
    }

    private double[] quantiles(double share) {
        double[] sizes = new double[t.matrix().storedEntries()];
        Arrays.setAll(sizes, entry -> Scaling.magnitude(t.matrix(), entry));
        double[] units = new double[t.columns()];
        for (int column = 0; column < units.length; column++) {
            int from = t.matrix().columnStart(column);
            int to = t.matrix().columnStart(column + 1);
            Arrays.sort(sizes, from, to);
            while (from < to && sizes[from] == 0) {
                from++;
            }
            units[column] = from == to ? 1 : 1 / Column.unitFor(sizes[from + (int) (share * (to - from))]);
        }
        return units;
    }

    /** What brings each row's length near 1, over the same for the lightest row. Empty rows and the damping count as that. */
    private double[] weights(double[] units) {
        double[] weights = t.flipped().columnUnits(units);
        double[] sums = t.flipped().columnSums(units);
        IntPredicate counts = row -> row < given && sums[row] > 0;
        double most = IntStream.range(0, weights.length)
                .filter(counts)
                .mapToDouble(row -> weights[row])
                .max()
                .orElse(1);
        Arrays.setAll(weights, row -> counts.test(row) ? weights[row] / most : 1);
        return weights;
    }

    private static boolean isWide(double[] scales) {
        return new Scaling(scales, scales).isWide();
    }
}
