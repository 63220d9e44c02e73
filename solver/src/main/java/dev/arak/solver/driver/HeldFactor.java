package dev.arak.solver.driver;

import dev.arak.kernels.PivotCounts;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseLayout;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.access.LayoutValues;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.Failure;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.Task;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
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
    private final Analyzed analyzed;
    private final Settings settings;
    private final ReadWriteLock inUse = new ReentrantReadWriteLock();

    /** The matrix as the caller gave it. */
    private SparseMatrix matrix;

    private volatile Factoring factoring;
    private @Nullable OwnValues own;
    private boolean closed;

    /** Counts the factors, so that a thread can tell whether the one that failed it is still there. */
    private final AtomicInteger generation = new AtomicInteger();

    /** Null once closed or after a failure, so that a factor that is replaced can be collected first. */
    private @Nullable Factored current;

    private final AtomicInteger valuesTaken = new AtomicInteger();
    private volatile Summary summary;

    /** What stays known after {@link #close()}. */
    public record Summary(Problem problem, PivotCounts counts, Supplier<List<Task>> trace, boolean approximate) {
        Summary(Factored factored) {
            this(factored.problem, factored.counts, factored.factor.trace(), factored.approximate);
        }
    }

    HeldFactor(Analyzed analyzed, SparseMatrix matrix, Factoring factoring) {
        this(analyzed, matrix, factoring, factoring::make);
    }

    HeldFactor(Analyzed analyzed, SparseMatrix matrix, Factoring factoring, Supplier<Factored> first) {
        this.analyzed = analyzed;
        this.matrix = matrix;
        this.factoring = factoring;
        settings = analyzed.settings;
        summary = install(first);
    }

    private Summary install(Supplier<Factored> maker) {
        try {
            current = maker.get();
        } catch (Attempt.Crowded byColumns) {
            factoring = analyzed.beginInPanels(matrix);
            current = factoring.make();
        }
        return new Summary(current);
    }

    /** The plan that the factor follows, which need not be its analysis's latest. */
    public Plan plan() {
        return factoring.plan;
    }

    /** The matrix as the caller gave it last. */
    public SparseMatrix matrix() {
        inUse.readLock().lock();
        try {
            return own == null ? matrix : own.given.storage.copy().adopt();
        } finally {
            inUse.readLock().unlock();
        }
    }

    /**
     * Waits for the solves under way, and makes the factor of other values.
     *
     * @throws IllegalArgumentException if the values are not those of a matrix with the pattern; nothing has changed then
     */
    public void refactorize(SparseLayout layout, double[] real, double @Nullable [] imaginary) {
        inUse.writeLock().lock();
        try {
            if (closed) {
                throw absent();
            }
            OwnValues values = own;
            boolean inPlace = values != null && values.accepts(layout, imaginary != null);
            if (values != null && inPlace) {
                values.given.set(real, imaginary);
            } else {
                values = new OwnValues(new LayoutValues(layout, real, imaginary));
                analyzed.requirePattern(values.given.matrix);
                own = values;
                matrix = values.given.matrix;
            }
            valuesTaken.incrementAndGet();
            Factored old = current;
            current = null;
            generation.incrementAndGet();
            if (old != null && inPlace && values.copyTo(old.problem.matrix()) && factoring.refill(old)) {
                current = old;
            } else {
                renew(old);
            }
            requireUsable();
        } finally {
            inUse.writeLock().unlock();
        }
    }

    private void renew(@Nullable Factored spent) {
        if (spent != null) {
            spent.factor.recycle();
        }
        factoring = analyzed.begin(matrix);
        summary = install(factoring::make);
    }

    /** Counts the refactorizations. */
    public int valuesTaken() {
        return valuesTaken.get();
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
                discard(false);
                throw refusal;
            }
        }
        return this;
    }

    /** Solves from and into the caller's arrays. It is {@link #improving} with no closure to allocate. */
    public void solve(
            double[] bRe,
            double @Nullable [] bIm,
            double[] xRe,
            double @Nullable [] xIm,
            Transposition transpose,
            boolean checked) {
        while (true) {
            int tried = generation.get();
            Failure failed;
            inUse.readLock().lock();
            try {
                present().solve(bRe, bIm, xRe, xIm, transpose, checked);
                return;
            } catch (Failure failure) {
                failed = failure;
            } finally {
                inUse.readLock().unlock();
            }
            if (!checked || !replace(tried, failed)) {
                throw failed;
            }
        }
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
        discard(true);
    }

    private void discard(boolean forGood) {
        inUse.writeLock().lock();
        try {
            closed |= forGood;
            if (current != null) {
                current.factor.recycle();
                current = null;
            }
        } finally {
            inUse.writeLock().unlock();
        }
    }

    private Factored present() {
        if (current == null) {
            throw absent();
        }
        return current;
    }

    private IllegalStateException absent() {
        return new IllegalStateException(
                closed || own == null
                        ? "the factorization is closed"
                        : "the factorization has no factor, since its last values failed");
    }

    public <T> T whileOpen(Function<Factored, T> work) {
        inUse.readLock().lock();
        try {
            return work.apply(present());
        } finally {
            inUse.readLock().unlock();
        }
    }

    /** Does work again, with a better factor, for as long as it fails and one is to be had. */
    public <T> T improving(Function<Factored, T> work) {
        while (true) {
            int tried = generation.get();
            try {
                return whileOpen(work);
            } catch (Failure failure) {
                if (!replace(tried, failure)) {
                    throw failure;
                }
            }
        }
    }

    /** Returns whether there is a new factor, which another thread may have made meanwhile. */
    private boolean replace(int failed, Failure cause) {
        if (cause.kind() != Failure.Kind.INACCURATE) {
            return false;
        }
        inUse.writeLock().lock();
        try {
            if (current == null || generation.get() != failed) {
                return true;
            }
            if (!current.approximate && !current.hasFault() && !current.isRelaxed()) {
                return false;
            }
            Supplier<Factored> successor = factoring.successor(current, String.valueOf(cause.getMessage()));
            current = null;
            generation.incrementAndGet();
            summary = install(successor);
            requireUsable();
            return true;
        } finally {
            inUse.writeLock().unlock();
        }
    }
}
