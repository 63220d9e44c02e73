package dev.arak;

import dev.arak.kernels.Form;
import dev.arak.kernels.PivotCounts;
import dev.arak.kernels.PivotProduct;
import dev.arak.kernels.Sweep;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.internal.DenseStorage;
import dev.arak.solver.numeric.Column;
import dev.arak.solver.numeric.ConditionEstimate;
import dev.arak.solver.numeric.Iterate;
import dev.arak.solver.numeric.LinearSystem;
import dev.arak.solver.numeric.Refinement;
import dev.arak.solver.numeric.Side;
import dev.arak.solver.numeric.Substitution;
import dev.arak.solver.numeric.Vector;
import dev.arak.solver.plan.Run;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/**
 * A factorized matrix. Any number of threads may use it at once. After {@link #close()}, whatever needs the factor
 * throws an {@link IllegalStateException}.
 */
public final class Factorization implements AutoCloseable {
    /** A matrix is singular to working precision if its condition number times epsilon leaves no digit to trust. */
    private static final double NO_DIGIT_LEFT = 0.1;

    private final Problem problem;
    private final Substitution storage;
    private final Side rows;
    private final Side columns;
    private final Options options;
    private final PivotCounts counts;
    private final LinearSystem system;
    private final LinearSystem transposed;

    private final Factorizer factorizer;
    private final Run run;
    private final ReadWriteLock inUse = new ReentrantReadWriteLock();
    private boolean closed;
    private volatile double condition = Double.NaN;

    Factorization(Factorizer factorizer, Problem problem, Substitution storage, Side rows, Side columns, Run run) {
        this.problem = problem;
        this.storage = storage;
        this.rows = rows;
        this.columns = columns;
        this.factorizer = factorizer;
        this.run = run;
        options = factorizer.options;
        counts = storage.factor().counts();
        system = new LinearSystem(problem.matrix(), storage, rows, columns, false, factorizer.loops);
        transposed = problem.isGeneral()
                ? new LinearSystem(problem.matrix(), storage, rows, columns, true, factorizer.loops)
                : system;
    }

    /** Rounding turns a zero pivot into a tiny one. Only such a pivot is worth the solves of an estimate. */
    Factorization requireUsable() {
        double suspicious = 2 * Math.sqrt(problem.type().epsilon());
        if (options.allowIllConditioned || counts.smallest() > suspicious || !isIllConditioned()) {
            return this;
        }
        close();
        int unknown = columns.order()[counts.smallestColumn()];
        throw new SingularMatrixException(
                String.format(
                        Locale.ROOT,
                        "the matrix is singular to working precision: its condition number is about %.1e, and unknown"
                                + " %d has the smallest pivot; the option allowIllConditioned accepts such a matrix",
                        condition,
                        unknown),
                unknown);
    }

    /**
     * Solves A·x = b for a real matrix, and refines x until it meets the tolerance.
     *
     * @throws IllegalArgumentException if the matrix is complex, or b has the wrong length or is not finite
     * @throws InaccurateSolutionException if x misses the tolerance
     */
    public double[] solve(double[] b) {
        if (problem.type().complex()) {
            throw new IllegalArgumentException("a complex matrix has a complex solution: pass b as a DenseMatrix");
        }
        return solve(DenseMatrix.of(b.length, 1, b)).x().realColumn(0);
    }

    /** Solves A·X = B; see {@link #solve(DenseMatrix, Transpose)}. */
    public Solution solve(DenseMatrix b) {
        return solve(b, Transpose.NONE);
    }

    /**
     * Solves for each column of B, and refines each until it meets the tolerance. Many columns at once are much faster
     * than one at a time.
     *
     * @throws IllegalArgumentException if B has the wrong number of rows
     * @throws InaccurateSolutionException if a column misses the tolerance
     */
    public Solution solve(DenseMatrix b, Transpose transpose) {
        return refine(system(transpose), problem.form() == Form.POTRF, b, solutionFor(b, false), sign(transpose));
    }

    /**
     * Solves with another matrix, which is near the factorized one, by iterating with this factor as the preconditioner.
     * That is cheaper than a new factorization for as long as {@link Solution#refinementSteps()} stays small.
     *
     * @param changed of the same order, with any pattern and symmetry
     * @throws IllegalArgumentException if a size does not fit
     * @throws InaccurateSolutionException if the matrix has changed too much for the iteration to reach the tolerance
     */
    public Solution solveChanged(SparseMatrix changed, DenseMatrix b) {
        int order = problem.matrix().rows();
        if (changed.rows() != order || changed.columns() != order) {
            throw new IllegalArgumentException("the matrix is " + changed.rows() + " by " + changed.columns()
                    + ", and the factor " + order + " by " + order);
        }
        SparseMatrix a = changed.symmetry() == Symmetry.SKEW_SYMMETRIC ? changed.expanded() : changed;
        LinearSystem nearby = new LinearSystem(a, storage, rows, columns, false, factorizer.loops);
        return refine(nearby, false, b, solutionFor(b, a.isComplex()), 1);
    }

    private Solution refine(LinearSystem solved, boolean definite, DenseMatrix b, DenseStorage x, int sign) {
        Refinement refinement = new Refinement(solved, definite, options.tolerance);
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
            for (Iterate iterate : whileOpen(() -> refinement.solve(block))) {
                convergence = iterate.backwardError >= worst ? iterate.history : convergence;
                worst = Math.max(worst, iterate.backwardError);
                steps = Math.max(steps, iterate.steps);
                targets.next().write(iterate.x);
            }
            if (worst > options.tolerance) {
                throw new InaccurateSolutionException(worst, options.tolerance);
            }
        }
        return new Solution(x.seal(), convergence, steps, options.tolerance);
    }

    /**
     * Applies the factor's inverse once, with no refinement and no check of the residual. This is the fastest solve,
     * for callers who iterate themselves.
     *
     * @throws IllegalArgumentException if B has the wrong number of rows
     * @throws InaccurateSolutionException if the solution overflows
     */
    public DenseMatrix solveUnchecked(DenseMatrix b, Transpose transpose) {
        DenseStorage x = solutionFor(b, false);
        whileOpen(() -> {
            system(transpose)
                    .solve(
                            Column.of(DenseStorage.of(b), 0, b.columns(), sign(transpose)),
                            Column.of(x, 0, b.columns(), sign(transpose)));
            return x;
        });
        try {
            return x.seal();
        } catch (IllegalArgumentException notFinite) {
            throw new InaccurateSolutionException(Double.POSITIVE_INFINITY, options.tolerance);
        }
    }

    private LinearSystem system(Transpose transpose) {
        return transpose == Transpose.NONE ? system : transposed;
    }

    /** conj(M)·x = b is M·conj(x) = conj(b). So Aᴴ comes from Aᵀ, and a Hermitian matrix's transpose from itself. */
    private int sign(Transpose transpose) {
        return transpose == (problem.isHermitian() ? Transpose.PLAIN : Transpose.CONJUGATE) ? -1 : 1;
    }

    private DenseStorage solutionFor(DenseMatrix b, boolean complex) {
        if (b.rows() != problem.matrix().rows()) {
            throw new IllegalArgumentException("the right-hand side has " + b.rows() + " rows, and the matrix "
                    + problem.matrix().rows());
        }
        return DenseStorage.like(b, complex || problem.type().complex() || b.isComplex());
    }

    /** Returns the method that was used; never {@code AUTO}. */
    public Method method() {
        return problem.method();
    }

    /** Returns the determinant, unless pivots were perturbed and the factor is that of another matrix. */
    public Optional<Determinant> determinant() {
        if (counts.perturbed() > 0) {
            return Optional.empty();
        }
        PivotProduct product = whileOpen(storage.factor()::product);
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

    /** Returns the inertia, if a real symmetric or Hermitian matrix was factorized as such with no perturbed pivot. */
    public Optional<Inertia> inertia() {
        if (counts.perturbed() > 0 || !problem.isHermitian()) {
            return Optional.empty();
        }
        int negative = whileOpen(storage.factor()::product).negative();
        return Optional.of(new Inertia(problem.matrix().rows() - negative, negative));
    }

    /**
     * Returns an estimate of the 1-norm condition number of the matrix after equilibration, which is what limits the
     * accuracy of a solution. The first call costs about five solves.
     */
    public double conditionEstimate() {
        if (Double.isNaN(condition)) {
            double estimate = estimate(true);
            // A scaling can do harm, and must not make a sound matrix look singular.
            condition = isHopeless(estimate) ? Math.min(estimate, estimate(false)) : estimate;
        }
        return condition;
    }

    private double estimate(boolean scaled) {
        return whileOpen(new ConditionEstimate(
                system, transposed, problem.isHermitian(), problem.type().complex(), scaled)::value);
    }

    /**
     * Returns whether the matrix is singular to working precision: then a solution may have no correct digit, however
     * small its backward error.
     */
    public boolean isIllConditioned() {
        return isHopeless(conditionEstimate());
    }

    private boolean isHopeless(double conditionNumber) {
        return conditionNumber * problem.type().epsilon() >= NO_DIGIT_LEFT;
    }

    /** Returns the number of 2×2 pivots. */
    public int twoByTwoPivots() {
        return counts.twoByTwo();
    }

    /** Returns the number of unknowns that were eliminated later than planned, for want of a stable pivot. */
    public int delayedPivots() {
        return counts.delayed();
    }

    /** Returns the number of pivots that static pivoting replaced. */
    public int perturbedPivots() {
        return counts.perturbed();
    }

    /** Returns the bytes that the factor's entries take. */
    public long factorBytes() {
        return whileOpen(storage.factor()::bytes);
    }

    /** Returns the tasks of this factorization, with where and when each ran. */
    public List<TracedTask> trace() {
        return TracedTask.of(factorizer.plan, run);
    }

    /** Waits for the solves under way, and hands the factor's memory back to the analysis. */
    @Override
    public void close() {
        inUse.writeLock().lock();
        try {
            if (!closed) {
                closed = true;
                factorizer.recycle(storage);
            }
        } finally {
            inUse.writeLock().unlock();
        }
    }

    private <T> T whileOpen(Supplier<T> work) {
        inUse.readLock().lock();
        try {
            if (closed) {
                throw new IllegalStateException("the factorization is closed");
            }
            return work.get();
        } finally {
            inUse.readLock().unlock();
        }
    }
}
