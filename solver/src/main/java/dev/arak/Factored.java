package dev.arak;

import dev.arak.kernels.Factor;
import dev.arak.kernels.Form;
import dev.arak.kernels.PivotCounts;
import dev.arak.kernels.PivotProduct;
import dev.arak.kernels.Sweep;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.DenseStorage;
import dev.arak.solver.numeric.Column;
import dev.arak.solver.numeric.ConditionEstimate;
import dev.arak.solver.numeric.Iterate;
import dev.arak.solver.numeric.LinearSystem;
import dev.arak.solver.numeric.Refinement;
import dev.arak.solver.numeric.Side;
import dev.arak.solver.numeric.Substitution;
import dev.arak.solver.numeric.Vector;
import dev.arak.solver.plan.Run;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One finished factor with its matrix, and what can be computed from the two. Thread-safe until it is recycled. */
final class Factored {
    /** A matrix is singular to working precision if its condition number times epsilon leaves no digit to trust. */
    private static final double NO_DIGIT_LEFT = 0.1;

    /** An approximate factor's pivots are off by more than this, so it tells nothing that they are larger. */
    private static final double LARGEST_SUSPICIOUS_PIVOT = 0.02;

    /** Only an exact factor can tell a condition number above this from a singular matrix's. */
    private static final double SURELY_SOUND = 1e11;

    private static final double PROBE_TOLERANCE = 1e-14;

    /** All but one in a million random vectors miss a singular matrix's range by more than this over √n. */
    private static final double LEAST_INCONSISTENCY = 1e-6;

    final Problem problem;
    final Factorizer factorizer;
    final Factor factor;
    final PivotCounts counts;
    final Run run;

    /** Whether the factor has lost more than the rounding of the precision that was asked for. */
    final boolean approximate;

    private final Substitution storage;
    private final Side rows;
    private final Side columns;
    private final double tolerance;
    private final LinearSystem system;
    private final LinearSystem transposed;
    private volatile double condition = Double.NaN;

    Factored(Factorizer factorizer, Problem problem, Substitution storage, Side rows, Side columns, Run run) {
        this.problem = problem;
        this.storage = storage;
        this.rows = rows;
        this.columns = columns;
        this.factorizer = factorizer;
        this.run = run;
        factor = storage.factor();
        tolerance = factorizer.options.tolerance;
        counts = factor.counts();
        approximate = problem.approximation().mixed() || factor.isCompressed();
        system = new LinearSystem(problem.matrix(), storage, rows, columns, false, factorizer.loops);
        transposed = problem.isGeneral()
                ? new LinearSystem(problem.matrix(), storage, rows, columns, true, factorizer.loops)
                : system;
    }

    void recycle() {
        factorizer.recycle(storage);
    }

    Problem tighter() {
        return problem.with(problem.approximation().tighter(factor.isCompressed()));
    }

    /** Rounding turns a zero pivot into a tiny one. Only such a pivot is worth the solves of an estimate. */
    boolean hasSuspiciousPivot() {
        double error = Math.max(
                problem.type().epsilon(),
                factor.isCompressed() ? problem.approximation().lowRank() : 0);
        return counts.smallest() <= Math.min(LARGEST_SUSPICIOUS_PIVOT, 2 * Math.sqrt(error));
    }

    int weakestUnknown() {
        return columns.order()[counts.smallestColumn()];
    }

    Solution solve(DenseMatrix b, Transpose transpose) {
        Refinement refinement = new Refinement(system(transpose), problem.form() == Form.POTRF, approximate, tolerance);
        return refine(refinement, b, solutionFor(b, false), sign(transpose));
    }

    Solution solveChanged(SparseMatrix changed, DenseMatrix b) {
        int order = problem.matrix().rows();
        if (changed.rows() != order || changed.columns() != order) {
            throw new IllegalArgumentException("the matrix is " + changed.rows() + " by " + changed.columns()
                    + ", and the factor " + order + " by " + order);
        }
        SparseMatrix a = changed.symmetry() == Symmetry.SKEW_SYMMETRIC ? changed.expanded() : changed;
        LinearSystem nearby = new LinearSystem(a, storage, rows, columns, false, factorizer.loops);
        return refine(new Refinement(nearby, false, false, tolerance), b, solutionFor(b, a.isComplex()), 1);
    }

    private Solution refine(Refinement refinement, DenseMatrix b, DenseStorage x, int sign) {
        double[] convergence = {0};
        double worst = 0;
        int steps = 0;
        // A block at a time, which bounds the scratch space.
        for (int from = 0; from < b.columns(); from += Sweep.WIDEST) {
            int to = Math.min(b.columns(), from + Sweep.WIDEST);
            List<Vector> block = Column.of(DenseStorage.of(b), from, to, sign).stream()
                    .map(column -> column.read(x.imaginary() != null, factorizer.loops))
                    .toList();
            Iterator<Column> targets = Column.of(x, from, to, sign).iterator();
            for (Iterate iterate : refinement.solve(block)) {
                convergence = iterate.backwardError >= worst ? iterate.history : convergence;
                worst = Math.max(worst, iterate.backwardError);
                steps = Math.max(steps, iterate.steps);
                targets.next().write(iterate.x);
            }
            if (worst > tolerance) {
                throw new InaccurateSolutionException(worst, tolerance);
            }
        }
        return new Solution(x.seal(), convergence, steps, tolerance);
    }

    DenseMatrix solveUnchecked(DenseMatrix b, Transpose transpose) {
        requireRows(b);
        AtomicReference<@Nullable DenseStorage> made = new AtomicReference<>();
        Supplier<DenseStorage> x =
                () -> Objects.requireNonNull(made.updateAndGet(known -> known == null ? solutionFor(b, false) : known));
        system(transpose)
                .solve(
                        Column.of(DenseStorage.of(b), 0, b.columns(), sign(transpose)),
                        () -> Column.of(x.get(), 0, b.columns(), sign(transpose)));
        try {
            return x.get().seal();
        } catch (IllegalArgumentException notFinite) {
            throw new InaccurateSolutionException(Double.POSITIVE_INFINITY, tolerance);
        }
    }

    private LinearSystem system(Transpose transpose) {
        return transpose == Transpose.NONE ? system : transposed;
    }

    /** conj(M)·x = b is M·conj(x) = conj(b). So Aᴴ comes from Aᵀ, and a Hermitian matrix's transpose from itself. */
    private int sign(Transpose transpose) {
        return transpose == (problem.isHermitian() ? Transpose.PLAIN : Transpose.CONJUGATE) ? -1 : 1;
    }

    private void requireRows(DenseMatrix b) {
        if (b.rows() != problem.matrix().rows()) {
            throw new IllegalArgumentException("the right-hand side has " + b.rows() + " rows, and the matrix "
                    + problem.matrix().rows());
        }
    }

    private DenseStorage solutionFor(DenseMatrix b, boolean complex) {
        requireRows(b);
        return DenseStorage.like(b, complex || problem.type().complex() || b.isComplex());
    }

    Optional<Determinant> determinant() {
        if (counts.perturbed() > 0 || approximate) {
            return Optional.empty();
        }
        PivotProduct product = factor.product();
        product.include(rows.order());
        product.include(columns.order());
        long exponent = 0;
        for (int i = 0; i < rows.scales().length; i++) {
            exponent += Math.getExponent(rows.scales()[i]) + Math.getExponent(columns.scales()[i]);
        }
        double logAbs = product.logAbs() - (double) exponent * Math.log(2);
        double re = product.phase().re();
        double abs = product.phase().abs();
        return Optional.of(
                problem.isHermitian() || !problem.type().complex()
                        ? new Determinant(logAbs, Math.signum(re), 0)
                        : new Determinant(logAbs, re / abs, product.phase().im() / abs));
    }

    Optional<Inertia> inertia() {
        if (counts.perturbed() > 0 || approximate || !problem.isHermitian()) {
            return Optional.empty();
        }
        int negative = factor.product().negative();
        return Optional.of(new Inertia(problem.matrix().rows() - negative, negative));
    }

    /** @throws InaccurateSolutionException if the factor is too rough to tell */
    double conditionEstimate() {
        if (Double.isNaN(condition)) {
            double estimate = estimate(true);
            if (approximate) {
                condition = confirmed(estimate);
            } else {
                // A scaling can do harm, and must not make a sound matrix look singular.
                condition = isHopeless(estimate) ? Math.min(estimate, estimate(false)) : estimate;
            }
        }
        return condition;
    }

    private double estimate(boolean scaled) {
        return new ConditionEstimate(
                        system,
                        transposed,
                        problem.isHermitian(),
                        problem.type().complex(),
                        scaled)
                .value();
    }

    /**
     * The approximate factor of a singular matrix looks sound, and even solves for consistent right-hand sides. But it
     * cannot solve for a random one, except by a solution so large that it gives the matrix away.
     */
    private double confirmed(double estimate) {
        double[] b = new Random(0).doubles(rows.scales().length, -1, 1).toArray();
        Arrays.setAll(b, i -> b[i] / rows.scales()[i]);
        Vector probe = new Vector(b, new double[problem.type().complex() ? b.length : 0], factorizer.loops);
        Iterate found = new Refinement(system, problem.form() == Form.POTRF, true, PROBE_TOLERANCE)
                .solve(List.of(probe))
                .get(0);
        double confirmed = Math.max(estimate, found.growth);
        if (!(found.relativeResidual * Math.sqrt(b.length) < LEAST_INCONSISTENCY && confirmed < SURELY_SOUND)) {
            throw new InaccurateSolutionException(found.backwardError, PROBE_TOLERANCE);
        }
        return confirmed;
    }

    boolean isHopeless(double conditionNumber) {
        double epsilon =
                problem.approximation().mixed() ? Math.ulp(1.0) : problem.type().epsilon();
        return conditionNumber * epsilon >= NO_DIGIT_LEFT;
    }
}
