package dev.arak.solver.scaling;

import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.scheduler.Runner;
import dev.arak.solver.machine.Both;
import dev.arak.solver.machine.Loops;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A scaling that undoes how the equations and unknowns happen to be scaled, and little else. A matching's does more: along
 * a path of weak entries it multiplies up their ratios, and can make a well-conditioned matrix singular.
 */
public final class MildScaling {
    private static final int MOST_STEPS = 50;

    /** The fit ends when a step changes no logarithm by more than this. */
    private static final double SETTLED = 0.02;

    /** What rounding the scales to powers of two does to a volume, for each unknown. */
    private static final double NEAR_TIE = 0.03;

    /** A start takes about as long for an entry as so many passes over a vector. */
    private static final int PASSES = 64;

    private final SparseMatrix full;
    private final int order;
    private final Equilibration equilibration;

    /** The nonzeros in compressed columns, with the log₂ of each one's magnitude. */
    private final int[] starts;

    private final int[] rows;
    private final double[] logs;

    private MildScaling(SparseMatrix a, Equilibration equilibration) {
        this.equilibration = equilibration;
        full = a.expanded();
        order = a.rows();
        starts = new int[order + 1];
        rows = new int[full.storedEntries()];
        logs = new double[rows.length];
        for (int column = 0, size = 0; column < order; column++) {
            for (int entry = full.columnStart(column), end = full.columnStart(column + 1); entry < end; entry++) {
                if (Scaling.magnitude(full, entry) > 0) {
                    rows[size] = full.rowIndex(entry);
                    logs[size++] = Math.log(Scaling.magnitude(full, entry)) * (1 / Math.log(2));
                }
            }
            starts[column + 1] = size;
        }
    }

    private record Candidate(Scaling scaling, double volume) {}

    /** Equilibration depends on where it starts. For a badly scaled matrix, this takes the best of several starts. */
    public static Scaling of(SparseMatrix a, Loops loops) {
        Equilibration equilibration = new Equilibration(a);
        Scaling plain = equilibration.from(Scaling.none(a));
        if (!plain.isWide()) {
            return plain;
        }
        MildScaling starts = new MildScaling(a, equilibration);
        boolean general = a.symmetry() == Symmetry.GENERAL;
        Both<Candidate, List<Candidate>> found = Both.of(
                loops,
                (long) PASSES * a.storedEntries(),
                () -> starts.judged(starts.geometric(general)),
                () -> general
                        ? List.of(
                                starts.judged(starts.oneSideFirst(true)),
                                starts.judged(starts.oneSideFirst(false)),
                                starts.judged(plain))
                        : List.of(starts.judged(plain)));
        List<Candidate> candidates = new ArrayList<>(found.second());
        candidates.add(found.first());
        double[] volumes = candidates.stream().mapToDouble(Candidate::volume).toArray();
        // A penalty can be scaled away by its row or by its column. The row leaves the unknowns their size, so it wins
        // a near tie. On the diagonal it is better split, since it is then sure to be its own pivot, as transposed
        // solves need.
        double tie = NEAR_TIE * (a.rows() + 100);
        volumes[0] += tie;
        volumes[volumes.length - 2] += TransversalScaler.hasStrongDiagonal(a, plain) ? 2 * tie : 0;
        int best = 0;
        for (int index = 1; index < volumes.length; index++) {
            best = volumes[index] > volumes[best] ? index : best;
        }
        return candidates.get(best).scaling;
    }

    private Candidate judged(Scaling scaling) {
        return new Candidate(scaling, volume(scaling));
    }

    /** Starts by giving each row, or else each column, a largest entry of 1, which undoes any scaling of that side. */
    private Scaling oneSideFirst(boolean rowsFirst) {
        double[] ofRows = new double[order];
        double[] ofColumns = new double[order];
        if (!rowsFirst) {
            fitColumns(ofRows, ofColumns);
        }
        Arrays.fill(ofRows, Double.POSITIVE_INFINITY);
        for (int column = 0; column < order; column++) {
            for (int entry = starts[column]; entry < starts[column + 1]; entry++) {
                ofRows[rows[entry]] = Math.min(ofRows[rows[entry]], -logs[entry] - ofColumns[column]);
            }
        }
        for (int row = 0; row < order; row++) {
            ofRows[row] = Double.isFinite(ofRows[row]) ? ofRows[row] : 0;
        }
        if (rowsFirst) {
            fitColumns(ofRows, ofColumns);
        }
        return equilibration.from(new Scaling(Scaling.powers(ofRows), Scaling.powers(ofColumns)));
    }

    private void fitColumns(double[] ofRows, double[] ofColumns) {
        for (int column = 0; column < order; column++) {
            double least = Double.POSITIVE_INFINITY;
            for (int entry = starts[column]; entry < starts[column + 1]; entry++) {
                double allowed = -logs[entry] - ofRows[rows[entry]];
                least = allowed < least ? allowed : least;
            }
            ofColumns[column] = Double.isFinite(least) ? least : 0;
        }
    }

    /**
     * Starts from Curtis and Reid's scaling, which minimizes Σ (log |aᵢⱼ| + rᵢ + cⱼ)² and so undoes any scaling of both sides.
     * Given r, the best c is a mean in each column. That leaves normal equations for r alone, on which conjugate gradients take half
     * the steps. A symmetric matrix takes the mean of r and c.
     */
    private Scaling geometric(boolean general) {
        double[] counts = new double[order];
        double[] residual = new double[order];
        double[] fit = new double[order];
        for (int column = 0; column < order; column++) {
            double mean = meanLog(column, fit);
            for (int entry = starts[column]; entry < starts[column + 1]; entry++) {
                counts[rows[entry]]++;
                residual[rows[entry]] += mean - logs[entry];
            }
        }
        double[] weights = new double[order];
        Arrays.setAll(weights, row -> 1 / Math.max(1, counts[row]));
        double[] direction = new double[order];
        double[] image = new double[order];
        double previous = 1;
        double change = Double.POSITIVE_INFINITY;
        for (int step = 0; step < MOST_STEPS && change > SETTLED; step++) {
            Runner.checkCancelled();
            double energy = 0;
            for (int i = 0; i < order; i++) {
                energy += residual[i] * residual[i] * weights[i];
            }
            double share = energy / previous;
            for (int i = 0; i < order; i++) {
                direction[i] = residual[i] * weights[i] + share * direction[i];
                image[i] = counts[i] * direction[i];
            }
            for (int column = 0; column < order; column++) {
                subtractMean(column, direction, image);
            }
            double curvature = 0;
            for (int i = 0; i < order; i++) {
                curvature += direction[i] * image[i];
            }
            double length = curvature > 0 && energy > 1e-12 ? energy / curvature : 0;
            change = 0;
            for (int i = 0; i < order; i++) {
                fit[i] += length * direction[i];
                residual[i] -= length * image[i];
                change = Math.abs(length * direction[i]) > change ? Math.abs(length * direction[i]) : change;
            }
            previous = energy;
        }
        return equilibration.from(withColumns(fit, general));
    }

    /** The mean logarithm in a column whose rows are scaled. */
    private double meanLog(int column, double[] ofRows) {
        double sum = 0;
        for (int entry = starts[column]; entry < starts[column + 1]; entry++) {
            sum += logs[entry] + ofRows[rows[entry]];
        }
        return sum / Math.max(1, starts[column + 1] - starts[column]);
    }

    private void subtractMean(int column, double[] direction, double[] image) {
        int first = starts[column];
        int end = starts[column + 1];
        double sum = 0;
        for (int entry = first; entry < end; entry++) {
            sum += direction[rows[entry]];
        }
        double mean = sum / (end - first);
        for (int entry = first; entry < end; entry++) {
            image[rows[entry]] -= mean;
        }
    }

    /** A constant may move from the rows to the columns; this one gives both the same sum over the entries. */
    private Scaling withColumns(double[] ofRows, boolean general) {
        double[] ofColumns = new double[order];
        double excess = 0;
        for (int column = 0; column < order; column++) {
            ofColumns[column] = -meanLog(column, ofRows);
            excess += ofColumns[column] * (starts[column + 1] - starts[column]);
        }
        double shift = excess / Math.max(1, starts[order]) / 2;
        for (int i = 0; i < order; i++) {
            ofRows[i] = general ? ofRows[i] + shift : (ofRows[i] + ofColumns[i]) / 2;
            ofColumns[i] -= shift;
        }
        double[] rowScales = Scaling.powers(ofRows);
        return new Scaling(rowScales, general ? Scaling.powers(ofColumns) : rowScales);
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
            volume += Math.log(2) * (Math.getExponent(scaling.rows()[i]) + Math.getExponent(scaling.columns()[i]))
                    - (logOrZero(squares[i]) + logOrZero(squares[order + i])) / 4;
        }
        return volume;
    }

    private static double logOrZero(double value) {
        return value > 0 ? Math.log(value) : 0;
    }
}
