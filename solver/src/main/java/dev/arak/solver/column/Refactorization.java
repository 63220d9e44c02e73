package dev.arak.solver.column;

import dev.arak.kernels.Form;
import dev.arak.kernels.Pivoting;
import dev.arak.kernels.SignedPivots;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.scheduler.Runner;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.scaling.Scaling;
import org.jspecify.annotations.Nullable;

/**
 * Computes a factor on known pivots, left-looking, and tests each pivot against the new values. It allocates nothing.
 * A subclass has the loops over a column's entries.
 */
public abstract class Refactorization {
    /** A pivot that a search has accepted must not fail for the rounding of a quotient. */
    private static final double SLACK = 1 + 1e-9;

    private static final int COLUMNS_BETWEEN_LOOKS = 256;

    /** What {@link #run} returns if all pivots have passed. */
    public static final int PASSED = -1;

    public final RefactorizationPlan plan;
    public final FactorValues numbers;
    final TrianglePattern lower;
    final TrianglePattern upper;
    final Planes values;
    final Pivots pivots;

    /** What the earlier columns add to the present one, by row; all zero between two columns. */
    final Planes sums;

    /** For a symmetric matrix, L·D, whose rows are the multipliers. */
    final Planes undivided;

    /** Where the matrix's diagonal lies among the values. */
    final int diagonal;

    private final Form form;

    /** The product of each entry's two scales, if floats can hold them all, and the scaling that they are of. */
    private final float[] weights;

    private @Nullable Scaling weighed;
    private boolean hasWeights;

    Refactorization(RefactorizationPlan plan, Problem problem) {
        this.plan = plan;
        numbers = new FactorValues(plan.sequence, problem);
        lower = plan.sequence.lower();
        upper = plan.sequence.upper();
        values = numbers.values;
        pivots = numbers.pivots;
        form = problem.form();
        diagonal = lower.size() + upper.size();
        weights = new float[plan.places.length];
        sums = new Planes(plan.sequence.order(), values.complex);
        undivided = new Planes(problem.isGeneral() ? 0 : lower.size(), values.complex);
    }

    public static Refactorization of(RefactorizationPlan plan, Problem problem) {
        return problem.type().complex()
                ? new ComplexRefactorization(plan, problem)
                : new RealRefactorization(plan, problem);
    }

    /** Finishes a column of U but for its pivot, and sums what the earlier columns add below it. */
    abstract void substitute(int column);

    /** Sums what the earlier columns of a symmetric matrix add to a column. */
    abstract void update(int column);

    /** Finishes a 1×1 pivot and its column of L. Returns whether it has an inverse, and no entry is above the limit. */
    abstract boolean divide(int column, double limit);

    /** Divides each column of U by its pivot. */
    abstract void divideUpper();

    /** Returns the first column whose pivot fails, or {@link #PASSED}. */
    public int run(SparseStorage a, Scaling scaling, Pivoting pivoting) {
        assemble(a, scaling);
        pivots.restart();
        numbers.perturbed = 0;
        SignedPivots signs = pivoting.signs();
        double limit = form.pivots() && signs == null ? SLACK / pivoting.threshold() : Double.POSITIVE_INFINITY;
        for (int from = 0, order = plan.sequence.order(); from < order; from += COLUMNS_BETWEEN_LOOKS) {
            Runner.checkCancelled();
            int failed = eliminate(from, Math.min(order - from, COLUMNS_BETWEEN_LOOKS) + from, signs, limit);
            if (failed != PASSED) {
                sums.clear();
                return failed;
            }
        }
        divideUpper();
        return PASSED;
    }

    private void assemble(SparseStorage a, Scaling scaling) {
        if (!scaling.isSame(weighed)) {
            weigh(a, scaling);
        }
        values.clear();
        assemble(a.real(), a, scaling, values.re);
        double[] imaginary = a.imaginary();
        if (imaginary != null) {
            assemble(imaginary, a, scaling, values.im);
            for (int place : plan.mirrored) {
                values.im[place] *= pivots.sign;
            }
        }
    }

    private void weigh(SparseStorage a, Scaling scaling) {
        weighed = scaling;
        hasWeights = true;
        for (int column = 0; column < a.rows(); column++) {
            for (int entry = a.columnStarts()[column]; entry < a.columnStarts()[column + 1]; entry++) {
                weights[entry] = (float) (scaling.rows()[a.rowIndices()[entry]] * scaling.columns()[column]);
                hasWeights &= weights[entry] >= Float.MIN_NORMAL && weights[entry] <= Float.MAX_VALUE;
            }
        }
    }

    private void assemble(double[] entries, SparseStorage a, Scaling scaling, double[] plane) {
        int[] places = plan.places;
        if (hasWeights) {
            for (int entry = 0; entry < places.length; entry++) {
                plane[places[entry]] = entries[entry] * weights[entry];
            }
            return;
        }
        for (int column = 0; column < a.rows(); column++) {
            for (int entry = a.columnStarts()[column]; entry < a.columnStarts()[column + 1]; entry++) {
                plane[places[entry]] =
                        entries[entry] * scaling.rows()[a.rowIndices()[entry]] * scaling.columns()[column];
            }
        }
    }

    private int eliminate(int from, int to, @Nullable SignedPivots signs, double limit) {
        for (int column = from; column < to; column++) {
            if (form == Form.GETRF) {
                substitute(column);
            } else {
                update(column);
            }
            boolean passes = (signs == null && !plan.isInPair(column))
                    ? divide(column, limit)
                    : takeSpecialPivot(column, signs, limit);
            if (!passes || (form == Form.POTRF && pivots.diagonal.re[column] < 0)) {
                return column;
            }
        }
        return PASSED;
    }

    private boolean takeSpecialPivot(int column, @Nullable SignedPivots signs, double limit) {
        gather(column);
        if (signs == null) {
            return plan.beginsPair(column) || dividePair(column - 1, limit);
        }
        settle(column, signs);
        return divideGathered(column, limit);
    }

    boolean divideGathered(int column, double limit) {
        int from = lower.starts()[column];
        int to = lower.starts()[column + 1];
        boolean inverted = pivots.invert(column);
        pivots.divide(column, values, from, to);
        return inverted && values.largest(from, to) <= limit;
    }

    private void settle(int column, SignedPivots signs) {
        double pivot = signs.settled(column, pivots.diagonal.re[column]);
        numbers.perturbed += pivot == pivots.diagonal.re[column] ? 0 : 1;
        pivots.diagonal.set(column, pivot, 0);
    }

    /** Finishes a pivot, and its column of L but for the division. */
    void gather(int column) {
        pivots.diagonal.set(column, values.re[diagonal + column], values.im(diagonal + column));
        pivots.diagonal.absorb(column, sums, column);
        for (int entry = lower.starts()[column]; entry < lower.starts()[column + 1]; entry++) {
            values.absorb(entry, sums, lower.rows()[entry]);
            if (form != Form.GETRF) {
                undivided.set(entry, values.re[entry], values.im(entry));
            }
        }
    }

    private boolean dividePair(int first, double limit) {
        int within = lower.starts()[first];
        int end = lower.starts()[first + 2];
        pivots.below.set(first, 0, 0);
        pivots.below.absorb(first, values, within);
        if (!pivots.invertPair(first) || !pivots.admitsPair(first)) {
            return false;
        }
        for (int one = within + 1, other = lower.starts()[first + 1]; other < end; one++, other++) {
            pivots.dividePair(first, values, one, other, true);
        }
        return values.largest(within, end) <= limit;
    }
}
