package dev.arak.solver.scaling;

import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.scheduler.Runner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A scaling that undoes how the equations and unknowns happen to be scaled, and little else. A matching's does more: along
 * a path of weak entries it multiplies up their ratios, and can make a well-conditioned matrix singular.
 */
public final class MildScaling {
    private static final int MOST_STEPS = 100;

    /** The fit ends when a step changes no logarithm by more than this. */
    private static final double SETTLED = 0.02;

    /** What rounding the scales to powers of two does to a volume, for each unknown. */
    private static final double NEAR_TIE = 0.03;

    private final SparseMatrix full;
    private final int order;

    /** log₂ of each entry's magnitude; minus infinity for a zero. */
    private final double[] logs;

    private MildScaling(SparseMatrix a) {
        full = a.expanded();
        order = a.rows();
        logs = new double[full.storedEntries()];
        Arrays.setAll(logs, entry -> Math.log(Scaling.magnitude(full, entry)) / Math.log(2));
    }

    /** Equilibration depends on where it starts. For a badly scaled matrix, this takes the best of several starts. */
    public static Scaling of(SparseMatrix a) {
        Scaling plain = Scaling.none(a).equilibrated(a);
        if (!plain.isWide()) {
            return plain;
        }
        MildScaling starts = new MildScaling(a);
        List<Scaling> candidates = new ArrayList<>(List.of(plain, starts.geometric(a)));
        if (a.symmetry() == Symmetry.GENERAL) {
            candidates.addAll(0, List.of(starts.oneSideFirst(0), starts.oneSideFirst(1)));
        }
        double[] volumes = candidates.stream().mapToDouble(starts::volume).toArray();
        // A penalty can be scaled away by its row or by its column. The row leaves the unknowns their size, so it wins
        // a near tie. On the diagonal it is better split, since it is then sure to be its own pivot, as transposed
        // solves need.
        double tie = NEAR_TIE * (a.rows() + 100);
        volumes[0] += tie;
        volumes[candidates.indexOf(plain)] += TransversalScaler.hasStrongDiagonal(a, plain) ? 2 * tie : 0;
        int best = 0;
        for (int index = 1; index < volumes.length; index++) {
            best = volumes[index] > volumes[best] ? index : best;
        }
        return candidates.get(best);
    }

    private interface EntryAction {
        void at(int row, int column, double log);
    }

    private void forEachNonzero(EntryAction action) {
        Runner.checkCancelled();
        for (int column = 0; column < order; column++) {
            for (int entry = full.columnStart(column); entry < full.columnStart(column + 1); entry++) {
                if (logs[entry] > Double.NEGATIVE_INFINITY) {
                    action.at(full.rowIndex(entry), column, logs[entry]);
                }
            }
        }
    }

    /** Starts by giving each row (side 0) or each column a largest entry of 1, which undoes any scaling of that side. */
    private Scaling oneSideFirst(int side) {
        double[][] logScales = new double[2][order];
        for (int now : new int[] {side, 1 - side}) {
            double[] least = new double[order];
            Arrays.fill(least, Double.POSITIVE_INFINITY);
            forEachNonzero((row, column, log) -> {
                int at = now == 0 ? row : column;
                least[at] = Math.min(least[at], -log - logScales[0][row] - logScales[1][column]);
            });
            Arrays.setAll(logScales[now], at -> Double.isFinite(least[at]) ? least[at] : 0);
        }
        return Scaling.ofLogarithms(full, logScales[0], logScales[1]);
    }

    /**
     * Starts from Curtis and Reid's scaling, which minimizes Σ (log |aᵢⱼ| + rᵢ + cⱼ)² and so undoes any scaling of both sides.
     * Conjugate gradients solve its normal equations, for r and then c in one vector.
     */
    private Scaling geometric(SparseMatrix a) {
        double[] counts = new double[2 * order];
        double[] residual = new double[2 * order];
        forEachNonzero((row, column, log) -> {
            counts[row]++;
            counts[order + column]++;
            residual[row] -= log;
            residual[order + column] -= log;
        });
        double[] fit = new double[2 * order];
        double[] direction = new double[2 * order];
        double[] image = new double[2 * order];
        double previous = 1;
        double change = Double.POSITIVE_INFINITY;
        for (int step = 0; step < MOST_STEPS && change > SETTLED; step++) {
            double energy = 0;
            for (int i = 0; i < fit.length; i++) {
                energy += residual[i] * residual[i] / Math.max(1, counts[i]);
            }
            for (int i = 0; i < fit.length; i++) {
                direction[i] = residual[i] / Math.max(1, counts[i]) + energy / previous * direction[i];
                image[i] = counts[i] * direction[i];
            }
            forEachNonzero((row, column, log) -> {
                image[row] += direction[order + column];
                image[order + column] += direction[row];
            });
            double curvature = 0;
            for (int i = 0; i < fit.length; i++) {
                curvature += direction[i] * image[i];
            }
            double length = curvature > 0 && energy > 1e-12 ? energy / curvature : 0;
            change = 0;
            for (int i = 0; i < fit.length; i++) {
                fit[i] += length * direction[i];
                residual[i] -= length * image[i];
                change = Math.max(change, Math.abs(length * direction[i]));
            }
            previous = energy;
        }
        return Scaling.ofLogarithms(a, Arrays.copyOf(fit, order), Arrays.copyOfRange(fit, order, 2 * order));
    }

    /**
     * The logarithm of the scaled determinant over Hadamard's bounds for it, by rows and by columns, but for a constant. The
     * larger it is, the nearer the scaled matrix is to an orthogonal one.
     */
    private double volume(Scaling scaling) {
        double[] squares = new double[2 * order];
        for (int column = 0; column < order; column++) {
            for (int entry = full.columnStart(column); entry < full.columnStart(column + 1); entry++) {
                double scaled = scaling.scaled(full, entry, column);
                squares[full.rowIndex(entry)] += scaled * scaled;
                squares[order + column] += scaled * scaled;
            }
        }
        double volume = 0;
        for (int i = 0; i < order; i++) {
            volume += Math.log(scaling.rows()[i])
                    + Math.log(scaling.columns()[i])
                    - (logOrZero(squares[i]) + logOrZero(squares[order + i])) / 4;
        }
        return volume;
    }

    private static double logOrZero(double value) {
        return value > 0 ? Math.log(value) : 0;
    }
}
