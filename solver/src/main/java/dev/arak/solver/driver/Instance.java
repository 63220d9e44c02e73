package dev.arak.solver.driver;

import dev.arak.InaccurateSolutionException;
import dev.arak.TracedTask;
import dev.arak.Transpose;
import dev.arak.kernels.PivotCounts;
import dev.arak.kernels.factor.Sweep;
import dev.arak.matrix.SparseLayout;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.access.LayoutValues;
import dev.arak.solver.analysis.AnalyzedMatrix;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Outcome;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.SymbolicFactor;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One factorization: its values, its present factor and all its history. Any number of threads may use it until it is closed.
 * Each use runs wholly under the read lock, and so sees one set of values and one factor.
 */
public final class Instance implements AutoCloseable {
    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private Driver driver;
    private @Nullable OwnValues own;
    private boolean closed;

    /** Null once closed or after a failure, so that a factor that is replaced can be collected first. */
    private @Nullable CheckedFactor current;

    /** Counts the factors, so that a thread can tell whether the one that failed it is still there. */
    private int generation;

    private int valuesTaken;

    /** Whether the factor's method may have been chosen for earlier values. */
    private boolean keptMethod;

    private volatile Summary summary;

    /** What stays known after {@link #close()}. The counts are live, and read under the lock. */
    public record Summary(
            AnalyzedMatrix analysis,
            Strategy strategy,
            boolean approximate,
            Supplier<List<TracedTask>> trace,
            PivotCounts counts) {
        Summary(CheckedFactor factor) {
            this(factor.analysis, factor.strategy, factor.approximate, factor.numeric.trace(), factor.counts);
        }
    }

    private Instance(Driver driver, CheckedFactor factor) {
        this.driver = driver;
        current = factor;
        summary = new Summary(factor);
    }

    static Instance of(Driver driver) {
        Instance instance = new Instance(driver, driver.factorize());
        instance.screen();
        return instance;
    }

    /** Factorizes in the caller's own way, on an analysis that has a place for every entry and is never revised. */
    public static Instance of(
            AnalyzedMatrix analysis, SparseMatrix a, BiFunction<SymbolicFactor, Attempt, Outcome> engine) {
        analysis.requirePattern(a);
        return of(new Driver(a, new History(analysis, History.MOST_REVISIONS, null), analysis.settings, engine));
    }

    /** Takes charge of a finished factor of the analyzed values. */
    public static Instance loaded(AnalyzedMatrix analysis, NumericFactor factor, Strategy strategy) {
        Instance instance = new Instance(
                new Driver(analysis.matrix, History.blank(analysis), null, analysis.settings),
                new CheckedFactor(factor, strategy, analysis, analysis.settings));
        instance.keptMethod = true;
        return instance;
    }

    History history() {
        return driver.history();
    }

    /**
     * Waits for the uses under way, and makes the factor of other values.
     *
     * @throws IllegalArgumentException if the values are not those of a matrix with the pattern; nothing has changed then
     */
    public void refactorize(SparseLayout layout, double[] real, double @Nullable [] imaginary) {
        lock.writeLock().lock();
        try {
            requireNotClosed();
            long start = System.nanoTime();
            boolean inPlace = overwrite(layout, real, imaginary);
            if (!inPlace) {
                OwnValues values = new OwnValues(new LayoutValues(layout, real, imaginary, driver.settings.workers()));
                history().analysis().requirePattern(values.matrix);
                own = values;
            }
            follow(inPlace);
            time(start);
        } finally {
            lock.writeLock().unlock();
        }
    }

    private boolean overwrite(SparseLayout layout, double[] real, double @Nullable [] imaginary) {
        try {
            return own != null && own.set(layout, real, imaginary);
        } catch (CancellationException interrupted) {
            discard(); // The values may no longer be the factor's.
            throw interrupted;
        }
    }

    public void refactorize(SparseMatrix a) {
        lock.writeLock().lock();
        try {
            requireNotClosed();
            long start = System.nanoTime();
            history().analysis().requirePattern(a);
            boolean inPlace = own != null && own.set(a);
            if (!inPlace) {
                own = new OwnValues(a);
            }
            follow(inPlace);
            time(start);
        } finally {
            lock.writeLock().unlock();
        }
    }

    /** Tells how long the present factor took. */
    void time(long startNanos) {
        CheckedFactor factor = present();
        factor.analysis.timekeeper.observe((System.nanoTime() - startNanos) * 1e-9, factor.numeric);
        if (factor.settings.options().learn()) {
            factor.settings.cpu().savePace();
        }
    }

    /** @param inPlace whether the present factor was made from the very arrays that now hold the new values */
    private void follow(boolean inPlace) {
        valuesTaken++;
        OwnValues values = Objects.requireNonNull(own);
        CheckedFactor old = withdraw();
        try {
            keptMethod = old != null && inPlace && values.copyTo(old.problem.matrix()) && driver.refill(old);
            current = keptMethod ? old : null;
        } finally {
            if (old != null && current == null) {
                old.numeric.recycle();
            }
        }
        if (!keptMethod) {
            old = null; // Its memory may be needed.
            renew(values.matrix, history());
        }
        screen();
    }

    private void renew(SparseMatrix values, History history) {
        keptMethod = false;
        driver = new Driver(values, history, null, driver.settings);
        install(driver.factorize());
    }

    private @Nullable CheckedFactor withdraw() {
        CheckedFactor old = current;
        current = null;
        generation++;
        return old;
    }

    private void install(CheckedFactor factor) {
        current = factor;
        summary = new Summary(factor);
    }

    /** Refuses a matrix at once whose pivots give it away as singular. */
    private void screen() {
        if (driver.settings.refusesSingular() && present().looksSingular()) {
            try {
                improving(factor -> {
                    factor.requireNonsingular();
                    return factor;
                });
            } catch (Throwable refusal) {
                discard();
                throw refusal;
            }
        }
    }

    /** Does work with the present factor, whatever it is worth. */
    public <T> T whileOpen(Function<CheckedFactor, T> work) {
        lock.readLock().lock();
        try {
            return work.apply(present());
        } finally {
            lock.readLock().unlock();
        }
    }

    /** Does work again, with a better factor, for as long as it finds the present one too inaccurate and one is to be had. */
    public <T> T improving(Function<CheckedFactor, T> work) {
        while (true) {
            InaccurateSolutionException miss;
            int tried = 0;
            lock.readLock().lock();
            try {
                tried = generation;
                return work.apply(present());
            } catch (InaccurateSolutionException thrown) {
                miss = thrown;
            } finally {
                lock.readLock().unlock();
            }
            improve(tried, miss);
        }
    }

    /** Solves from and into the caller's arrays. It is {@link #improving} with no closure to allocate. */
    public void solve(
            double[] bRe,
            double @Nullable [] bIm,
            double[] xRe,
            double @Nullable [] xIm,
            Transpose transpose,
            boolean checked) {
        while (true) {
            InaccurateSolutionException miss;
            int tried = 0;
            lock.readLock().lock();
            try {
                tried = generation;
                present().solver.solve(bRe, bIm, xRe, xIm, transpose, checked);
                return;
            } catch (InaccurateSolutionException thrown) {
                miss = thrown;
            } finally {
                lock.readLock().unlock();
            }
            if (!checked) {
                throw miss;
            }
            improve(tried, miss);
        }
    }

    /** The same for columns that are overwritten, a block at a time. After a repair it goes on with the block that failed. */
    public <T> void solve(
            CallersColumns<T> kind, T columns, int count, int leadingDimension, Transpose transpose, boolean checked) {
        for (int done = 0, values = 0; ; ) {
            InaccurateSolutionException miss;
            int tried = 0;
            lock.readLock().lock();
            try {
                tried = generation;
                CheckedFactor factor = present();
                if (done == 0) {
                    values = valuesTaken;
                    kind.require(
                            columns,
                            factor.problem.matrix().rows(),
                            count,
                            leadingDimension,
                            factor.problem.type().complex() ? 2 : 1);
                } else if (values != valuesTaken) {
                    throw new IllegalStateException(
                            "another thread has refactorized after " + done + " columns were solved in place");
                }
                for (; done < count; done += Math.min(Sweep.WIDEST, count - done)) {
                    factor.solver.solve(
                            kind,
                            columns,
                            done,
                            Math.min(Sweep.WIDEST, count - done),
                            leadingDimension,
                            transpose,
                            checked);
                }
                return;
            } catch (InaccurateSolutionException thrown) {
                miss = thrown;
            } finally {
                lock.readLock().unlock();
            }
            if (!checked) {
                throw miss;
            }
            improve(tried, miss);
        }
    }

    /** Returns once there is a new factor, which another thread may have made meanwhile. */
    private void improve(int failed, InaccurateSolutionException miss) {
        lock.writeLock().lock();
        try {
            if (generation == failed) {
                Diagnosis diagnosis = present().blame();
                if (diagnosis == Diagnosis.SOUND) {
                    throw miss;
                }
                install(driver.improve(new Trial(Objects.requireNonNull(withdraw()), diagnosis)));
                screen();
            }
        } finally {
            lock.writeLock().unlock();
        }
    }

    /**
     * As {@link #improving}, for work that needs a certain kind of factor. Values that call for that kind get it, even if
     * earlier ones, or the analyzed ones, have led to another.
     */
    public <T> T improving(Predicate<Problem> needed, Function<CheckedFactor, T> work) {
        while (true) {
            Optional<T> result =
                    improving(factor -> isOutdated(needed) ? Optional.empty() : Optional.of(work.apply(factor)));
            if (result.isPresent()) {
                return result.get();
            }
            lock.writeLock().lock();
            try {
                if (isOutdated(needed)) {
                    reconsider();
                }
            } finally {
                lock.writeLock().unlock();
            }
        }
    }

    private void reconsider() {
        discard();
        History known = history().with(null);
        if (permutesRows()) {
            renew(driver.values, known.revised(driver.values, known.analysis().dropsZeros, driver.settings));
        } else if (keptMethod) {
            renew(driver.values, known);
        } else {
            install(driver.factorizeExactly());
        }
        screen();
    }

    private boolean isOutdated(Predicate<Problem> needed) {
        return (keptMethod || permutesRows() || driver.doubtsBreakdown)
                && !needed.test(present().problem)
                && needed.test(
                        Problem.of(driver.values, driver.settings.options().method(), driver.settings.options()));
    }

    /** Only LU can follow an analysis that does. */
    private boolean permutesRows() {
        return history().analysis().symbolic.outline().permutesRows();
    }

    /** The matrix as the caller gave it last. */
    public SparseMatrix matrix() {
        return reading(() -> own == null ? driver.values : own.copy());
    }

    /** Counts the refactorizations. */
    public int valuesTaken() {
        return reading(() -> valuesTaken);
    }

    public Summary summary() {
        return summary;
    }

    public double pivotGrowth() {
        return reading(() -> summary.counts().largest());
    }

    public int perturbedPivots() {
        return reading(() -> summary.counts().perturbed());
    }

    private <T> T reading(Supplier<T> question) {
        lock.readLock().lock();
        try {
            return question.get();
        } finally {
            lock.readLock().unlock();
        }
    }

    public void requireOpen() {
        whileOpen(Function.identity());
    }

    /** Waits for the uses under way, and hands the factor's memory back to the analysis. */
    @Override
    public void close() {
        lock.writeLock().lock();
        try {
            closed = true;
            discard();
        } finally {
            lock.writeLock().unlock();
        }
    }

    private void discard() {
        CheckedFactor old = withdraw();
        if (old != null) {
            old.numeric.recycle();
        }
    }

    private void requireNotClosed() {
        if (closed) {
            throw new IllegalStateException("the factorization is closed");
        }
    }

    private CheckedFactor present() {
        requireNotClosed();
        if (current == null) {
            throw new IllegalStateException("the factorization has no factor, since its last values failed");
        }
        return current;
    }
}
