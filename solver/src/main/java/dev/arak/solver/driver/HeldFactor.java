package dev.arak.solver.driver;

import dev.arak.kernels.PivotCounts;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.engine.Failure;
import dev.arak.solver.engine.Fallback;
import dev.arak.solver.engine.Numeric;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.Task;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The present factor of one matrix, which any number of threads may use until it is closed. One that is approximate
 * and proves too rough is replaced by a tighter one.
 */
public final class HeldFactor implements AutoCloseable {
    /** The matrix as the caller gave it. */
    public final SparseMatrix matrix;

    private final Function<Problem, Numeric> factorizer;
    private final Settings settings;
    private final ReadWriteLock inUse = new ReentrantReadWriteLock();

    /** Null once closed, so that a factor that is replaced can be collected first. */
    private @Nullable Factored current;

    private volatile Summary summary;

    /** What stays known after {@link #close()}. */
    public record Summary(Problem problem, PivotCounts counts, Supplier<List<Task>> trace, boolean approximate) {
        Summary(Factored factored) {
            this(factored.problem, factored.counts, factored.factor.trace(), factored.approximate);
        }
    }

    HeldFactor(SparseMatrix matrix, Numeric first, Function<Problem, Numeric> factorizer, Settings settings) {
        this.matrix = matrix;
        this.factorizer = factorizer;
        this.settings = settings;
        current = new Factored(first, settings);
        summary = new Summary(current);
    }

    public void requireOpen() {
        whileOpen(Function.identity());
    }

    public Summary summary() {
        return summary;
    }

    /** Refuses a matrix that is singular to working precision, unless the options allow it. */
    HeldFactor requireUsable() {
        if (settings.numerics().allowIllConditioned()
                || !whileOpen(Factored::hasSuspiciousPivot)
                || !isIllConditioned()) {
            return this;
        }
        double condition = conditionEstimate();
        int unknown = summary.counts().smallestColumn();
        close();
        throw Failure.singular(
                String.format(
                        Locale.ROOT,
                        "the matrix is singular to working precision: its condition number is about %.1e, and unknown"
                                + " %d has the smallest pivot; the option allowIllConditioned accepts such a matrix",
                        condition,
                        unknown),
                unknown);
    }

    public Solved solve(DenseMatrix b, Transposition transpose) {
        return tightening(factored -> factored.solve(b, transpose));
    }

    public double conditionEstimate() {
        return tightening(Factored::conditionEstimate);
    }

    public boolean isIllConditioned() {
        return tightening(factored -> factored.isHopeless(factored.conditionEstimate()));
    }

    /** Waits for the solves under way, and hands the factor's memory back to the analysis. */
    @Override
    public void close() {
        inUse.writeLock().lock();
        try {
            if (current != null) {
                current.factor.recycle();
                current = null;
            }
        } finally {
            inUse.writeLock().unlock();
        }
    }

    public <T> T whileOpen(Function<Factored, T> work) {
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
            } catch (Failure failure) {
                if (failure.kind() != Failure.Kind.INACCURATE || !tried.approximate()) {
                    throw failure;
                }
                replace(tried, failure);
            }
        }
    }

    /** Another thread may have replaced the factor meanwhile. */
    private void replace(Summary failed, Failure cause) {
        inUse.writeLock().lock();
        try {
            if (current == null
                    || summary.problem().approximation().attempt()
                            > failed.problem().approximation().attempt()) {
                return;
            }
            Problem tighter = Fallback.tighter(
                    current.problem, current.factor.isCompressed(), String.valueOf(cause.getMessage()));
            current = null;
            current = new Factored(factorizer.apply(tighter), settings);
            summary = new Summary(current);
            requireUsable();
        } finally {
            inUse.writeLock().unlock();
        }
    }
}
