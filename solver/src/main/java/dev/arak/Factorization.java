package dev.arak;

import dev.arak.kernels.Factor;
import dev.arak.kernels.PivotCounts;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.plan.FactorPlan;
import dev.arak.solver.plan.Run;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A factorized matrix. Any number of threads may use it at once. After {@link #close()}, whatever needs the factor
 * throws an {@link IllegalStateException}.
 *
 * <p>With {@link Precision#MIXED} or {@link Options.Builder#lowRank} the factor is {@linkplain #isApproximate()
 * approximate}. If it proves too rough for a checked solve or for the condition estimate, that call factorizes the
 * matrix again, tighter, and may throw what {@link Analysis#factorize} throws, which closes this object.
 */
public final class Factorization implements AutoCloseable {
    private final Function<Problem, Factored> factorizer;
    private final Options options;
    private final ReadWriteLock inUse = new ReentrantReadWriteLock();

    /** Null once closed, so that a factor that is replaced can be collected first. */
    private @Nullable Factored current;

    private volatile Summary summary;

    /** What stays known after {@link #close()}. */
    private record Summary(Problem problem, PivotCounts counts, FactorPlan plan, Run run, boolean approximate) {
        Summary(Factored factored) {
            this(factored.problem, factored.counts, factored.factorizer.plan, factored.run, factored.approximate);
        }
    }

    Factorization(Factored first, Function<Problem, Factored> factorizer, Options options) {
        this.factorizer = factorizer;
        this.options = options;
        current = first;
        summary = new Summary(first);
    }

    /** Refuses a matrix that is singular to working precision, unless the options allow it. */
    Factorization requireUsable() {
        if (options.allowIllConditioned || !whileOpen(Factored::hasSuspiciousPivot) || !isIllConditioned()) {
            return this;
        }
        double condition = conditionEstimate();
        int unknown = whileOpen(Factored::weakestUnknown);
        close();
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
        if (summary.problem().type().complex()) {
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
        return tightening(factored -> factored.solve(b, transpose));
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
        return whileOpen(factored -> factored.solveChanged(changed, b));
    }

    /**
     * Applies the factor's inverse once, with no refinement and no check of the residual. This is the fastest solve,
     * for callers who iterate themselves; an approximate factor then serves as their preconditioner.
     *
     * @throws IllegalArgumentException if B has the wrong number of rows
     * @throws InaccurateSolutionException if the solution overflows
     */
    public DenseMatrix solveUnchecked(DenseMatrix b, Transpose transpose) {
        return whileOpen(factored -> factored.solveUnchecked(b, transpose));
    }

    /** Returns the method that was used; never {@code AUTO}. */
    public Method method() {
        return summary.problem().method();
    }

    /** Returns the determinant, unless the factor is that of another matrix: approximate, or with perturbed pivots. */
    public Optional<Determinant> determinant() {
        return whileOpen(Factored::determinant);
    }

    /** Returns the inertia, if the matrix was factorized as real symmetric or Hermitian and has a {@link #determinant()}. */
    public Optional<Inertia> inertia() {
        return whileOpen(Factored::inertia);
    }

    /**
     * Returns an estimate of the 1-norm condition number of the matrix after equilibration, which is what limits the
     * accuracy of a solution. The first call costs about five solves; with an approximate factor also a refined one,
     * and the estimate is rougher.
     */
    public double conditionEstimate() {
        return tightening(Factored::conditionEstimate);
    }

    /**
     * Returns whether the matrix is singular to working precision: then a solution may have no correct digit, however
     * small its backward error.
     */
    public boolean isIllConditioned() {
        return tightening(factored -> factored.isHopeless(factored.conditionEstimate()));
    }

    /** Returns the number of 2×2 pivots. */
    public int twoByTwoPivots() {
        return summary.counts().twoByTwo();
    }

    /** Returns the number of unknowns that were eliminated later than planned, for want of a stable pivot. */
    public int delayedPivots() {
        return summary.counts().delayed();
    }

    /** Returns the number of pivots that static pivoting replaced. */
    public int perturbedPivots() {
        return summary.counts().perturbed();
    }

    /** Returns the bytes that the factor's entries take. */
    public long factorBytes() {
        return whileOpen(factored -> factored.factor.bytes());
    }

    /** Returns whether the present factor is in single precision for answers in double, or has a block of low rank. */
    public boolean isApproximate() {
        return summary.approximate();
    }

    /** Returns the options' precision, or {@code DOUBLE} once a mixed factor has been replaced. */
    public Precision precision() {
        return summary.problem().approximation().mixed()
                ? Precision.MIXED
                : summary.problem().type().single() ? Precision.SINGLE : Precision.DOUBLE;
    }

    /** Returns the low-rank tolerance of the present factor, or 0. */
    public double lowRankTolerance() {
        return summary.problem().approximation().lowRank();
    }

    /** Returns how many factors proved too rough before the present one; at most 2. */
    public int discardedFactors() {
        return summary.problem().approximation().attempt();
    }

    /** Returns what {@link #factorBytes()} would be with no block compressed and no pivot delayed. */
    public long fullRankBytes() {
        Problem problem = summary.problem();
        return Factor.bytes(summary.plan().structure().layout(), problem.type(), problem.form(), panel -> 1);
    }

    /** Returns the real floating-point operations that compression has saved, less those that it took. */
    public double savedOperations() {
        return whileOpen(factored -> factored.factor.savedOperations());
    }

    /** Returns the tasks of this factorization, with where and when each ran. */
    public List<TracedTask> trace() {
        Summary last = summary;
        return TracedTask.of(last.plan(), last.run());
    }

    /** Waits for the solves under way, and hands the factor's memory back to the analysis. */
    @Override
    public void close() {
        inUse.writeLock().lock();
        try {
            if (current != null) {
                current.recycle();
                current = null;
            }
        } finally {
            inUse.writeLock().unlock();
        }
    }

    private <T> T whileOpen(Function<Factored, T> work) {
        inUse.readLock().lock();
        try {
            if (current == null) {
                throw new IllegalStateException("the factorization is closed");
            }
            return work.apply(current);
        } finally {
            inUse.readLock().unlock();
        }
    }

    /** Does work again, with a tighter factor, for as long as an approximate one fails at it. */
    private <T> T tightening(Function<Factored, T> work) {
        while (true) {
            Summary tried = summary;
            try {
                return whileOpen(work);
            } catch (InaccurateSolutionException failure) {
                if (!tried.approximate()) {
                    throw failure;
                }
                replace(tried);
            }
        }
    }

    /** Another thread may have replaced the factor meanwhile. */
    private void replace(Summary failed) {
        inUse.writeLock().lock();
        try {
            if (current == null
                    || summary.problem().approximation().attempt()
                            > failed.problem().approximation().attempt()) {
                return;
            }
            Problem tighter = current.tighter();
            current = null;
            current = factorizer.apply(tighter);
            summary = new Summary(current);
            requireUsable();
        } finally {
            inUse.writeLock().unlock();
        }
    }
}
