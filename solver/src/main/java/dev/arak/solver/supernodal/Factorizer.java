package dev.arak.solver.supernodal;

import dev.arak.kernels.Compression;
import dev.arak.kernels.EntryMap;
import dev.arak.kernels.PivotException;
import dev.arak.kernels.ScaledEntries;
import dev.arak.kernels.cpu.Factors;
import dev.arak.kernels.disk.DiskTraffic;
import dev.arak.kernels.disk.Paging;
import dev.arak.kernels.factor.Factor;
import dev.arak.kernels.factor.FactorBuilder;
import dev.arak.kernels.factor.FrontSizes;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.Failure;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.machine.Both;
import dev.arak.solver.machine.Log;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.memory.Reservation;
import dev.arak.solver.memory.Spare;
import dev.arak.solver.post.Restart;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.supernodal.plan.FactorPlan;
import dev.arak.solver.supernodal.plan.Run;
import dev.arak.solver.symbolic.Structure;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the factors of one form and type of number on one analysis, and keeps the memory of the last. Thread-safe. */
final class Factorizer {
    final Placement placement;
    final FactorPlan plan;
    final HeapBudget budget;
    final EntryMap entries;
    private final Numbering numbering;
    private final Settings settings;
    private final double operations;

    /** Those of the latest factor, and null before the first. */
    private volatile @Nullable FrontSizes fronts;

    private volatile boolean hasOutgrownHeap;

    /** The builder that finished last, with its scratch space, and the factor that was closed last. */
    private final Spare<FactorBuilder> spareBuilder = new Spare<>();

    private final Spare<Substitution> spareFactor = new Spare<>();

    Factorizer(Problem problem, boolean expectsDelays, Structure panels, Numbering numbering, Settings settings) {
        this.settings = settings;
        this.numbering = numbering;
        operations = problem.operations(numbering.outline.flops());
        Structure structure =
                panels.with(new Compression(problem.approximation().lowRank()));
        Both<Placement, Both<EntryMap, SweepPlan>> plans = Both.of(
                settings.loops(),
                problem.matrix().storedEntries(),
                () -> Placement.of(structure, problem, settings),
                () -> new Both<>(numbering.entries(problem.matrix()), numbering.sweeps.get()));
        placement = plans.first();
        plan = placement.plan();
        entries = plans.second().first();
        budget = new HeapBudget(
                problem, plan, expectsDelays && !settings.numerics().staticPivoting());
    }

    /** The placement as the delays of the latest factor would price it. */
    Placement experienced() {
        Placement priced = placement.with(Objects.requireNonNullElse(fronts, FrontSizes.UNCHANGED));
        return expectsPaging()
                ? priced.paged(budget.expectedCacheBytes(settings.resources().memoryLimit()))
                : priced;
    }

    long heapBytes(int workers) {
        return expectsPaging() ? budget.leastHeapBytes() : budget.heapBytes(workers, fronts);
    }

    NumericFactor factorize(Attempt attempt, Consumer<Job> filling) {
        if (!expectsPaging()) {
            try {
                return factorizeOnHeap(attempt, filling);
            } catch (Failure failure) {
                if (failure.kind() != Failure.Kind.MEMORY) {
                    throw failure;
                }
                if (!mayPage()) {
                    throw failure.orElse("give a scratch folder, to which the factor can be paged");
                }
                if (!plan.structure().ownership().isWhole()) {
                    hasOutgrownHeap = true;
                    throw new Restart(false);
                }
            }
        }
        return factorizePaged(attempt, filling);
    }

    private boolean mayPage() {
        return settings.resources().scratch().folder() != null;
    }

    boolean expectsPaging() {
        return mayPage()
                && (hasOutgrownHeap || !budget.fits(settings.resources().memoryLimit()));
    }

    /** The file goes with its factor, so nothing is kept for the next. */
    private NumericFactor factorizePaged(Attempt attempt, Consumer<Job> filling) {
        long limit = settings.resources().memoryLimit();
        long free = Heap.available();
        long cacheBytes = budget.cacheBytes(limit, free);
        Log.debug("paging: %d bytes of panels, through a cache of %d", budget.factorBytes, cacheBytes);
        try (Reservation memory = budget.reservePaged(cacheBytes, limit)) {
            Paging paging = new Paging(
                    settings.resources().scratch().open(budget.factorBytes).orElseThrow(),
                    cacheBytes,
                    budget.restingBytes(limit, free));
            try {
                FactorBuilder builder = newBuilder(paging);
                follow(memory, builder, attempt);
                Job job = job(attempt, builder, placement.paged(cacheBytes));
                run(attempt, job, filling, () -> {});
                Run run = job.run();
                long savedOperations = builder.savedOperations();
                Substitution factor = new Substitution(builder.finish(), numbering.sweeps);
                factor.follow(run);
                return new SupernodalNumeric(
                        attempt.problem(),
                        factor,
                        job.rows,
                        job.columns,
                        settings.loops(),
                        SupernodalNumeric.Origin.paged(
                                savedOperations, paging, () -> run == null ? List.of() : run.trace()));
            } catch (Throwable failure) {
                paging.file().close();
                throw failure;
            }
        }
    }

    private void follow(Reservation memory, FactorBuilder builder, Attempt attempt) {
        memory.allow(attempt.roomToGrow(budget.certainBytes));
        builder.onGrowth(memory::grow);
        memory.follow(builder::pendingBytes);
    }

    private void run(Attempt attempt, Job job, Consumer<Job> filling, Runnable onBreakdown) {
        try {
            filling.accept(job);
        } catch (PivotException failure) {
            double growth = job.builder.largestPivot();
            onBreakdown.run();
            throw attempt.breakdown(job.columns.order()[failure.column()], growth);
        }
        fronts = job.builder.fronts();
    }

    private NumericFactor factorizeOnHeap(Attempt attempt, Consumer<Job> filling) {
        Problem problem = attempt.problem();
        Substitution spent = spareFactor.take();
        FactorBuilder kept = spareBuilder.take();
        long limit = settings.resources().memoryLimit();
        // To count a spent factor's bytes is a pass over its panels, and matters only under a limit. Its low-rank
        // blocks are not reused.
        long spentBytes = spent == null
                ? 0
                : limit < Long.MAX_VALUE && problem.approximation().lowRank() == 0
                        ? spent.factor().bytes()
                        : 1;
        try (Reservation memory = budget.reserve(spentBytes, kept != null, limit)) {
            FactorBuilder builder = kept != null ? kept : newBuilder(null);
            if (spent != null) {
                builder.reuse(spent.factor());
            }
            follow(memory, builder, attempt);
            return fill(attempt, job(attempt, builder, placement), spent, filling);
        }
    }

    private NumericFactor fill(Attempt attempt, Job job, @Nullable Substitution spent, Consumer<Job> filling) {
        run(attempt, job, filling, () -> spareFactor.keep(finish(job, spent)));
        long savedOperations = job.builder.savedOperations();
        Substitution factor = finish(job, spent);
        spareBuilder.keep(job.builder);
        factor.follow(job.run());
        AtomicReference<@Nullable Run> latest = new AtomicReference<>(job.run());
        SupernodalNumeric.Origin origin = new SupernodalNumeric.Origin(
                savedOperations,
                () -> Optional.ofNullable(latest.get()).map(Run::trace).orElse(List.of()),
                new Refill(attempt, factor, latest),
                closed -> {
                    closed.follow(null);
                    spareFactor.keep(closed);
                },
                () -> DiskTraffic.NONE);
        return new SupernodalNumeric(attempt.problem(), factor, job.rows, job.columns, settings.loops(), origin);
    }

    private Job job(Attempt attempt, FactorBuilder builder, Placement placed) {
        Problem problem = attempt.problem();
        Scaling scaling = attempt.scaling();
        Side rows = numbering.rows(scaling);
        Side columns = problem.isGeneral() ? numbering.columns(scaling) : rows;
        double[] rowScales = rows.orderedScales(settings.loops());
        double[] columnScales = problem.isGeneral() ? columns.orderedScales(settings.loops()) : rowScales;

        return new Job(
                builder,
                rows,
                columns,
                new ScaledEntries(problem.matrix(), entries, rowScales, columnScales),
                attempt.pivoting(columns.order()),
                runner(builder, placed));
    }

    /** A factor that was built in a spent one's memory also inherits the space of its solves. */
    private Substitution finish(Job job, @Nullable Substitution spent) {
        Factor factor = job.builder.finish();
        return spent != null && spent.factor().equals(factor) ? spent : new Substitution(factor, numbering.sweeps);
    }

    private Supplier<Run> runner(FactorBuilder builder, Placement placed) {
        Supplier<Run> tasks = placed.runner(builder, settings.resources());
        return !settings.resources().learn()
                ? tasks
                : () -> {
                    new Warmup(plan.type(), plan.form()).complete();
                    Run run = tasks.get();
                    run.plan().teach(run.schedule());
                    plan.platform().cpu().saveLearned();
                    placement.accelerators().stream()
                            .findFirst()
                            .ifPresent(first -> first.model().saveLearned());
                    return run;
                };
    }

    /** Fills one factor again and again. From the first time on it has a builder to itself. */
    private final class Refill implements BooleanSupplier {
        private final Attempt attempt;
        private final Substitution substitution;
        private final Factor factor;
        private final AtomicReference<@Nullable Run> latest;
        private @Nullable Job job;
        private LongConsumer growth = bytes -> {};

        Refill(Attempt attempt, Substitution substitution, AtomicReference<@Nullable Run> latest) {
            this.attempt = attempt;
            this.substitution = substitution;
            factor = substitution.factor();
            this.latest = latest;
        }

        @Override
        public boolean getAsBoolean() {
            if (attempt.problem().approximation().lowRank() > 0) {
                return false;
            }
            Job again = job != null ? job : first();
            job = null;
            substitution.follow(null);
            again.builder.reuse(factor);
            again.builder.onGrowth(growth);
            try {
                again.fill();
            } catch (PivotException | Attempt.Crowded failure) {
                return false;
            } finally {
                again.builder.finish();
            }
            latest.set(again.run());
            substitution.follow(again.run());
            job = again;
            return true;
        }

        private Job first() {
            FactorBuilder kept = spareBuilder.take();
            try (Reservation memory = budget.reserve(
                    factor.bytes(), kept != null, settings.resources().memoryLimit())) {
                memory.allow(attempt.roomToGrow(budget.certainBytes));
                growth = memory::grow;
                return job(attempt, kept != null ? kept : newBuilder(null), placement);
            }
        }
    }

    private FactorBuilder newBuilder(@Nullable Paging paging) {
        return Factors.builder(plan.shape(), budget.slack, settings.numerics().vectorizes(operations), paging);
    }

    /** Lets go of the memory that is kept for the next factorization. */
    void release() {
        spareFactor.release();
        spareBuilder.release();
    }
}
