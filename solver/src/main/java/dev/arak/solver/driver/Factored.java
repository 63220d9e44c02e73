package dev.arak.solver.driver;

import dev.arak.kernels.Form;
import dev.arak.kernels.PivotCounts;
import dev.arak.kernels.PivotProduct;
import dev.arak.kernels.factor.Sweep;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.DenseStorage;
import dev.arak.solver.engine.Failure;
import dev.arak.solver.engine.Numeric;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.refine.ConditionEstimate;
import dev.arak.solver.refine.Iterate;
import dev.arak.solver.refine.LinearSystem;
import dev.arak.solver.refine.Refinement;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Vector;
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
public final class Factored {
    /** A matrix is singular to working precision if its condition number times epsilon leaves no digit to trust. */
    private static final double NO_DIGIT_LEFT = 0.1;

    /** An approximate factor's pivots are off by more than this, so it tells nothing that they are larger. */
    private static final double LARGEST_SUSPICIOUS_PIVOT = 0.02;

    /** Only an exact factor can tell a condition number above this from a singular matrix's. */
    private static final double SURELY_SOUND = 1e11;

    private static final double PROBE_TOLERANCE = 1e-14;

    /** All but one in a million random vectors miss a singular matrix's range by more than this over √n. */
    private static final double LEAST_INCONSISTENCY = 1e-6;

    public final Numeric factor;
    final Problem problem;
    final PivotCounts counts;

    /** Whether the factor has lost more than the rounding of the precision that was asked for. */
    final boolean approximate;

    private final Loops loops;
    private final double tolerance;
    private final LinearSystem system;
    private final LinearSystem transposed;
    private volatile double condition = Double.NaN;

    Factored(Numeric factor, Settings settings) {
        this.factor = factor;
        problem = factor.problem();
        loops = settings.loops();
        tolerance = settings.numerics().tolerance();
        counts = factor.counts();
        approximate = problem.approximation().mixed() || factor.isCompressed();
        system = new LinearSystem(problem.matrix(), factor, false, loops);
        transposed = problem.isGeneral() ? new LinearSystem(problem.matrix(), factor, true, loops) : system;
    }

    /** Rounding turns a zero pivot into a tiny one. Only such a pivot is worth the solves of an estimate. */
    boolean hasSuspiciousPivot() {
        double error = Math.max(
                problem.type().epsilon(),
                factor.isCompressed() ? problem.approximation().lowRank() : 0);
        return counts.smallest() <= Math.min(LARGEST_SUSPICIOUS_PIVOT, 2 * Math.sqrt(error));
    }

    Solved solve(DenseMatrix b, Transposition transpose) {
        Refinement refinement = new Refinement(system(transpose), problem.form() == Form.POTRF, approximate, tolerance);
        return refine(refinement, b, solutionFor(b, false), sign(transpose));
    }

    public Solved solveChanged(SparseMatrix changed, DenseMatrix b) {
        int order = problem.matrix().rows();
        if (changed.rows() != order || changed.columns() != order) {
            throw new IllegalArgumentException("the matrix is " + changed.rows() + " by " + changed.columns()
                    + ", and the factor " + order + " by " + order);
        }
        SparseMatrix a = changed.symmetry() == Symmetry.SKEW_SYMMETRIC ? changed.expanded() : changed;
        LinearSystem nearby = new LinearSystem(a, factor, false, loops);
        return refine(new Refinement(nearby, false, false, tolerance), b, solutionFor(b, a.isComplex()), 1);
    }

    private Solved refine(Refinement refinement, DenseMatrix b, DenseStorage x, int sign) {
        double[] convergence = {0};
        double worst = 0;
        int steps = 0;
        // A block at a time, which bounds the scratch space.
        for (int from = 0; from < b.columns(); from += Sweep.WIDEST) {
            int to = Math.min(b.columns(), from + Sweep.WIDEST);
            List<Vector> block = Column.of(DenseStorage.of(b), from, to, sign).stream()
                    .map(column -> column.read(x.imaginary() != null, loops))
                    .toList();
            Iterator<Column> targets = Column.of(x, from, to, sign).iterator();
            for (Iterate iterate : refinement.solve(block)) {
                convergence = iterate.backwardError >= worst ? iterate.history : convergence;
                worst = Math.max(worst, iterate.backwardError);
                steps = Math.max(steps, iterate.steps);
                targets.next().write(iterate.x);
            }
            if (worst > tolerance) {
                throw Failure.stalled(worst, tolerance);
            }
        }
        return new Solved(x.seal(), convergence, steps, tolerance);
    }

    public DenseMatrix solveUnchecked(DenseMatrix b, Transposition transpose) {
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
            throw Failure.stalled(Double.POSITIVE_INFINITY, tolerance);
        }
    }

    private LinearSystem system(Transposition transpose) {
        return transpose == Transposition.NONE ? system : transposed;
    }

    /** conj(M)·x = b is M·conj(x) = conj(b). So Aᴴ comes from Aᵀ, and a Hermitian matrix's transpose from itself. */
    private int sign(Transposition transpose) {
        return transpose == (problem.isHermitian() ? Transposition.PLAIN : Transposition.CONJUGATE) ? -1 : 1;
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

    /** Whether the pivots are those of the matrix itself. */
    private boolean isExact() {
        return counts.perturbed() == 0 && !approximate;
    }

    /** A determinant as its phase and the logarithm of its modulus. */
    public record Polar(double logAbs, double phaseReal, double phaseImaginary) {}

    public Optional<Polar> determinant() {
        if (!isExact()) {
            return Optional.empty();
        }
        PivotProduct product = factor.product();
        Scaling scaling = factor.scaling();
        long exponent = 0;
        for (int i = 0; i < scaling.rows().length; i++) {
            exponent += Math.getExponent(scaling.rows()[i]) + Math.getExponent(scaling.columns()[i]);
        }
        double logAbs = product.logAbs() - (double) exponent * Math.log(2);
        double re = product.phase().re();
        double abs = product.phase().abs();
        return Optional.of(
                problem.isHermitian() || !problem.type().complex()
                        ? new Polar(logAbs, Math.signum(re), 0)
                        : new Polar(logAbs, re / abs, product.phase().im() / abs));
    }

    public Optional<Integer> negativeEigenvalues() {
        return isExact() && problem.isHermitian() ? Optional.of(factor.product().negative()) : Optional.empty();
    }

    /** @throws Failure if the factor is too rough to tell */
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
        double[] rowScales = factor.scaling().rows();
        double[] b = new Random(0).doubles(rowScales.length, -1, 1).toArray();
        Arrays.setAll(b, i -> b[i] / rowScales[i]);
        Vector probe = new Vector(b, new double[problem.type().complex() ? b.length : 0], loops);
        Iterate found = new Refinement(system, problem.form() == Form.POTRF, true, PROBE_TOLERANCE)
                .solve(List.of(probe))
                .get(0);
        double confirmed = Math.max(estimate, found.growth);
        if (!(found.relativeResidual * Math.sqrt(b.length) < LEAST_INCONSISTENCY && confirmed < SURELY_SOUND)) {
            throw Failure.stalled(found.backwardError, PROBE_TOLERANCE);
        }
        return confirmed;
    }

    boolean isHopeless(double conditionNumber) {
        double epsilon =
                problem.approximation().mixed() ? Math.ulp(1.0) : problem.type().epsilon();
        return conditionNumber * epsilon >= NO_DIGIT_LEFT;
    }
}
