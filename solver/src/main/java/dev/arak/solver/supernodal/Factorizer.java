package dev.arak.solver.supernodal;

import dev.arak.InsufficientMemoryException;
import dev.arak.Prediction;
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
import dev.arak.scheduler.TaskGraph;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.Outcome;
import dev.arak.solver.engine.Predictions;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.machine.Both;
import dev.arak.solver.machine.Log;
import dev.arak.solver.memory.Advice;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.memory.OvergrowthException;
import dev.arak.solver.memory.Reservation;
import dev.arak.solver.memory.Spare;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.supernodal.plan.FactorPlan;
import dev.arak.solver.supernodal.plan.Run;
import dev.arak.solver.supernodal.plan.SharedLimits;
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

    private volatile boolean hasOutgrownHeap;

    /** The builder that finished last, with its scratch space, and the factor that was closed last. */
    private final Spare<FactorBuilder> spareBuilder = new Spare<>();

    private final Spare<Substitution> spareFactor = new Spare<>();

    Factorizer(Problem problem, boolean expectsDelays, Structure panels, Numbering numbering, Settings settings) {
        this.settings = settings;
        this.numbering = numbering;
        operations = problem.operations(numbering.outline.flops());
        Structure structure = panels.with(new Compression(problem.lowRank()));
        Both<Placement, Both<EntryMap, SweepPlan>> plans = Both.of(
                settings.loops(),
                problem.matrix().storedEntries(),
                () -> Placement.of(structure, problem, settings),
                () -> Both.of(
                        settings.loops(),
                        problem.matrix().storedEntries() / 2,
                        () -> numbering.entries(problem.matrix(), settings.workers()),
                        numbering.sweeps::get));
        placement = plans.first();
        plan = placement.plan();
        entries = plans.second().first();
        budget = new HeapBudget(
                problem, plan, expectsDelays && !settings.options().staticPivoting());
    }

    /** The placement, priced for the delays that a factor has had, or for none. */
    Placement pricedFor(@Nullable FrontSizes fronts) {
        Placement priced = placement.with(Objects.requireNonNullElse(fronts, FrontSizes.UNCHANGED));
        return expectsPaging() ? priced.paged(budget.expectedCacheBytes(settings.memoryLimit())) : priced;
    }

    Prediction prediction(@Nullable FrontSizes fronts) {
        Placement priced = pricedFor(fronts);
        return prediction(priced.plan(), priced.seconds(), fronts);
    }

    Prediction prediction(FactorPlan priced, double seconds, @Nullable FrontSizes fronts) {
        TaskGraph graph = priced.graph();
        return Predictions.of(
                priced.machine().workers() == priced.machine().cores()
                        ? Math.max(seconds, SharedLimits.seconds(priced))
                        : seconds,
                graph.totalSeconds(),
                graph.criticalPath(),
                graph.lowerBound(priced.machine()),
                expectsPaging()
                        ? budget.leastHeapBytes()
                        : budget.heapBytes(priced.machine().workers(), fronts),
                expectsPaging() ? budget.factorBytes : 0);
    }

    Outcome factorize(Attempt attempt, Consumer<Job> filling) {
        try {
            return onHeapOrPaged(attempt, filling);
        } catch (OvergrowthException unwound) {
            return new Outcome.Overgrown();
        }
    }

    private Outcome onHeapOrPaged(Attempt attempt, Consumer<Job> filling) {
        if (!expectsPaging()) {
            try {
                return factorizeOnHeap(attempt, filling);
            } catch (InsufficientMemoryException refusal) {
                if (!mayPage()) {
                    throw Advice.orElse("give a scratch folder, to which the factor can be paged", refusal);
                }
                if (!plan.structure().ownership().isWhole()) {
                    hasOutgrownHeap = true;
                    throw new Restart(false);
                }
            }
        }
        return factorizePaged(attempt, filling);
    }

    boolean runsOnCores() {
        return placement.accelerators().isEmpty() && !expectsPaging();
    }

    private boolean mayPage() {
        return settings.internal().scratch().folder() != null;
    }

    private boolean expectsPaging() {
        return mayPage() && (hasOutgrownHeap || !budget.fits(settings.memoryLimit()));
    }

    /** The file goes with its factor, so nothing is kept for the next. */
    private Outcome factorizePaged(Attempt attempt, Consumer<Job> filling) {
        long limit = settings.memoryLimit();
        long free = Heap.available();
        long cacheBytes = budget.cacheBytes(limit, free);
        Log.debug("paging: %d bytes of panels, through a cache of %d", budget.factorBytes, cacheBytes);
        try (Reservation memory = budget.reservePaged(cacheBytes, limit)) {
            Paging paging = new Paging(
                    settings.internal().scratch().open(budget.factorBytes).orElseThrow(),
                    cacheBytes,
                    budget.restingBytes(limit, free));
            try {
                FactorBuilder builder = newBuilder(paging);
                follow(memory, builder, attempt);
                Job job = job(attempt, builder, placement.paged(cacheBytes));
                Outcome.Breakdown breakdown = run(job, filling);
                if (breakdown != null) {
                    paging.file().close();
                    return breakdown;
                }
                Run run = job.run();
                FrontSizes fronts = builder.fronts();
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
                                savedOperations,
                                paging,
                                () -> run == null ? List.of() : run.trace(),
                                () -> prediction(fronts)));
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

    private static Outcome.@Nullable Breakdown run(Job job, Consumer<Job> filling) {
        try {
            filling.accept(job);
            return null;
        } catch (PivotException failure) {
            return new Outcome.Breakdown(job.columns.order()[failure.column()], job.builder.largestPivot());
        }
    }

    private Outcome factorizeOnHeap(Attempt attempt, Consumer<Job> filling) {
        Problem problem = attempt.problem();
        Substitution spent = spareFactor.take();
        FactorBuilder kept = spareBuilder.take();
        long limit = settings.memoryLimit();
        // To count a spent factor's bytes is a pass over its panels, and matters only under a limit. Its low-rank
        // blocks are not reused.
        long spentBytes = spent == null
                ? 0
                : limit < Long.MAX_VALUE && problem.lowRank() == 0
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

    private Outcome fill(Attempt attempt, Job job, @Nullable Substitution spent, Consumer<Job> filling) {
        Outcome.Breakdown breakdown = run(job, filling);
        if (breakdown != null) {
            spareFactor.keep(finish(job, spent));
            return breakdown;
        }
        FrontSizes fronts = job.builder.fronts();
        long savedOperations = job.builder.savedOperations();
        Substitution factor = finish(job, spent);
        spareBuilder.keep(job.builder);
        factor.follow(job.run());
        AtomicReference<@Nullable Run> latest = new AtomicReference<>(job.run());
        SupernodalNumeric.Origin origin = new SupernodalNumeric.Origin(
                savedOperations,
                () -> Optional.ofNullable(latest.get()).map(Run::trace).orElse(List.of()),
                () -> prediction(fronts),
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
                attempt.pivoting(columns.order(), settings),
                runner(builder, placed));
    }

    /** A factor that was built in a spent one's memory also inherits the space of its solves. */
    private Substitution finish(Job job, @Nullable Substitution spent) {
        Factor factor = job.builder.finish();
        return spent != null && spent.factor().equals(factor) ? spent : new Substitution(factor, numbering.sweeps);
    }

    private Supplier<Run> runner(FactorBuilder builder, Placement placed) {
        Supplier<Run> tasks = placed.runner(builder, settings);
        return !settings.options().learn()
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
            if (attempt.problem().lowRank() > 0) {
                return false;
            }
            Job again = job != null ? job : first();
            job = null;
            substitution.follow(null);
            again.builder.reuse(factor);
            again.builder.onGrowth(growth);
            try {
                again.fill();
            } catch (PivotException | OvergrowthException failure) {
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
            try (Reservation memory = budget.reserve(factor.bytes(), kept != null, settings.memoryLimit())) {
                memory.allow(attempt.roomToGrow(budget.certainBytes));
                growth = memory::grow;
                return job(attempt, kept != null ? kept : newBuilder(null), placement);
            }
        }
    }

    private FactorBuilder newBuilder(@Nullable Paging paging) {
        return Factors.builder(plan.shape(), budget.slack, settings.vectorizes(operations), paging);
    }

    /** Lets go of the memory that is kept for the next factorization. */
    void release() {
        spareFactor.release();
        spareBuilder.release();
    }
}
