package dev.arak.solver.driver;

import dev.arak.kernels.PivotCounts;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.engine.Failure;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.Task;
import java.util.List;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The present factor of one matrix, which any number of threads may use until it is closed. One that proves too
 * rough or unstable is replaced by a better one.
 */
public final class HeldFactor implements AutoCloseable {
    /** The matrix as the caller gave it. */
    public final SparseMatrix matrix;

    private final Factoring factoring;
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

    HeldFactor(Analyzed analyzed, SparseMatrix matrix, Factoring factoring) {
        this(analyzed, matrix, factoring, factoring.make());
    }

    HeldFactor(Analyzed analyzed, SparseMatrix matrix, Factoring factoring, Factored first) {
        this.matrix = matrix;
        this.factoring = factoring;
        settings = analyzed.settings;
        current = first;
        summary = new Summary(current);
    }

    /** The plan that the factor follows, which need not be its analysis's latest. */
    public Plan plan() {
        return factoring.plan;
    }

    public void requireOpen() {
        whileOpen(Function.identity());
    }

    public Summary summary() {
        return summary;
    }

    /** Refuses a matrix that is singular to working precision, unless the options allow it. */
    HeldFactor requireUsable() {
        if (!settings.numerics().allowIllConditioned()
                && whileOpen(factored -> factored.soundness.hasSuspiciousPivot() || factored.isLastResort)) {
            try {
                improving(factored -> {
                    factored.requireUsable();
                    return factored;
                });
            } catch (Failure refusal) {
                close();
                throw refusal;
            }
        }
        return this;
    }

    public Solved solve(DenseMatrix b, Transposition transpose) {
        return improving(factored -> factored.solve(b, transpose));
    }

    public double forwardErrorBound(DenseMatrix b, DenseMatrix x, Transposition transpose) {
        return improving(factored -> factored.forwardErrorBound(b, x, transpose));
    }

    /** Has the factor repaired, perturbed pivots included, until it is that of the matrix but for rounding. */
    public void requireFaithful() {
        improving(factored -> {
            if (!factored.isFaithful()) {
                throw Failure.inaccurate("no stable factor was found", factored.soundness.forwardError());
            }
            return factored;
        });
    }

    public double conditionEstimate() {
        return improving(Factored::conditionEstimate);
    }

    public boolean isIllConditioned() {
        return improving(Factored::isIllConditioned);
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

    /** Does work again, with a better factor, for as long as it fails and one is to be had. */
    public <T> T improving(Function<Factored, T> work) {
        while (true) {
            Summary tried = summary;
            try {
                return whileOpen(work);
            } catch (Failure failure) {
                if (failure.kind() != Failure.Kind.INACCURATE || !replace(tried, failure)) {
                    throw failure;
                }
            }
        }
    }

    /** Returns whether there is a new factor, which another thread may have made meanwhile. */
    private boolean replace(Summary failed, Failure cause) {
        inUse.writeLock().lock();
        try {
            if (current == null || !summary.equals(failed)) {
                return true;
            }
            if (!current.approximate && !current.hasFault()) {
                return false;
            }
            Supplier<Factored> successor = factoring.successor(current, String.valueOf(cause.getMessage()));
            current = null;
            current = successor.get();
            summary = new Summary(current);
            requireUsable();
            return true;
        } finally {
            inUse.writeLock().unlock();
        }
    }
}
