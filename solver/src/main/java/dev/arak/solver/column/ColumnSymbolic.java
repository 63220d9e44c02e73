package dev.arak.solver.column;

import dev.arak.kernels.Form;
import dev.arak.kernels.Pivoting;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.models.Device;
import dev.arak.models.internal.Shape;
import dev.arak.scheduler.Runner;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.Breakdown;
import dev.arak.solver.engine.Failure;
import dev.arak.solver.engine.Forecast;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Numerics;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.SymbolicFactor;
import dev.arak.solver.engine.Task;
import dev.arak.solver.machine.Log;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.memory.Reservation;
import dev.arak.solver.memory.Spare;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.symbolic.Density;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** An order of elimination, with the pivots that each form of factorization has used last. */
final class ColumnSymbolic implements SymbolicFactor {
    private final Problem analyzed;
    private final Outline outline;
    private final int[] blockStarts;
    private final Settings settings;
    private final Map<Form, RefactorizationPlan> latest = new ConcurrentHashMap<>();
    private final Spare<ColumnNumeric.Body> spare = new Spare<>();

    ColumnSymbolic(Problem analyzed, Outline outline, int[] blockStarts, Settings settings) {
        this.analyzed = analyzed;
        this.outline = outline;
        this.blockStarts = blockStarts;
        this.settings = settings;
    }

    @Override
    public Outline outline() {
        return outline;
    }

    private double seconds(Problem problem) {
        return ColumnCosts.of(settings.cpu()).seconds(problem, outline.nonzeros(), outline.flops());
    }

    /** By the latest pivots, once there are any. */
    @Override
    public Forecast forecast() {
        RefactorizationPlan known = latest.get(analyzed.form());
        long nonzeros = known == null ? outline.nonzeros() : known.sequence.nonzeros(analyzed.isGeneral());
        double flops = known == null ? outline.flops() : known.sequence.flops(analyzed.isGeneral());
        double seconds = ColumnCosts.of(settings.cpu()).seconds(analyzed, nonzeros, flops);
        return new Forecast(
                seconds,
                seconds,
                seconds,
                seconds,
                Footprint.heapBytes(analyzed, Math.max(nonzeros, outline.nonzeros())),
                0);
    }

    @Override
    public Forecast simulate(int threads, int gpus, double perturbation) {
        return forecast();
    }

    @Override
    public List<Task> predictedTrace() {
        return trace(analyzed, forecast().seconds());
    }

    private List<Task> trace(Problem problem, double seconds) {
        int order = outline.columnOrder().length;
        return order == 0
                ? List.of()
                : List.of(new Task(
                        "columns",
                        new Shape(order, order, 0),
                        problem.operations(outline.flops()),
                        0,
                        Device.CPU,
                        0,
                        0,
                        seconds,
                        seconds(problem)));
    }

    @Override
    public void cover(Density grid, int offset) {
        for (int column = 0; column < outline.columnOrder().length; column++) {
            grid.add(offset + column, offset + column, offset + column + 1);
        }
        new Fill(analyzed.matrix(), outline, blockStarts)
                .visit((row, column) -> grid.add(offset + row, offset + column, offset + column + 1));
    }

    @Override
    public long fullRankBytes(Problem problem) {
        return Footprint.factorBytes(problem, outline.nonzeros());
    }

    @Override
    public NumericFactor factorize(Attempt attempt) {
        Stopwatch watch = new Stopwatch();
        watch.start();
        Pivoting pivoting = attempt.pivoting(outline.columnOrder());
        ColumnNumeric.Body body = make(attempt, pivoting);
        watch.stop();
        SparseStorage a = SparseStorage.of(attempt.problem().matrix());
        BooleanSupplier refill = () -> {
            watch.start();
            boolean passed = !pivoting.rook()
                    && Objects.requireNonNull(body.refactorization()).run(a, attempt.scaling(), pivoting)
                            == Refactorization.PASSED;
            if (passed) {
                watch.stop();
            }
            return passed;
        };
        Problem problem = attempt.problem();
        return new ColumnNumeric(
                attempt, body, settings.loops(), () -> trace(problem, watch.seconds), refill, spare::keep);
    }

    /** Times the one task of a factorization, and tells the listener of its end. */
    private final class Stopwatch {
        private long start;
        double seconds;

        void start() {
            Runner.checkCancelled();
            settings.resources().beforeTask().run();
            start = System.nanoTime();
        }

        void stop() {
            seconds = (System.nanoTime() - start) / 1e9;
            settings.resources().progress().accept(1);
        }
    }

    /**
     * On the last pivots if they pass, and otherwise on new ones. The first pivots of a symmetric matrix are its diagonal.
     * Rook pivoting tests more than a refactorization does, so it always searches.
     */
    private ColumnNumeric.Body make(Attempt attempt, Pivoting pivoting) {
        Problem problem = attempt.problem();
        boolean searches = problem.form().pivots() && pivoting.signs() == null;
        RefactorizationPlan known = pivoting.rook() ? null : latest.get(problem.form());
        if (known == null && (!searches || (!problem.isGeneral() && hasFullDiagonal(problem.matrix())))) {
            known = plan(attempt, false);
        }
        if (known != null) {
            try {
                return refactorize(known, attempt, pivoting);
            } catch (Breakdown failed) {
                if (!searches) {
                    throw failed;
                }
                Log.debug("fall-back: a search for pivots, since the known one for unknown %d fails", failed.unknown);
                spare.release();
            }
        }
        return refactorize(plan(attempt, true), attempt, pivoting);
    }

    private static boolean hasFullDiagonal(SparseMatrix lower) {
        return IntStream.range(0, lower.columns())
                .allMatch(column -> lower.columnStart(column) < lower.columnStart(column + 1)
                        && lower.rowIndex(lower.columnStart(column)) == column);
    }

    private ColumnNumeric.Body refactorize(RefactorizationPlan plan, Attempt attempt, Pivoting pivoting) {
        ColumnNumeric.Body body = bodyFor(plan, attempt.problem());
        int failed = Objects.requireNonNull(body.refactorization())
                .run(SparseStorage.of(attempt.problem().matrix()), attempt.scaling(), pivoting);
        if (failed != Refactorization.PASSED) {
            spare.keep(body);
            throw attempt.breakdown(plan.sequence.columnOrder()[failed], body.numbers().pivots.largest);
        }
        return body;
    }

    private RefactorizationPlan plan(Attempt attempt, boolean searches) {
        Problem problem = attempt.problem();
        long planned = Footprint.workingBytes(problem, outline.nonzeros());
        try (Reservation memory = reserve(
                problem, planned, planned + (searches ? Footprint.searchBytes(problem, outline.nonzeros()) : 0))) {
            // A crowded factor is no longer very sparse, so unless this engine was asked for, it gives up.
            memory.allow(
                    settings.numerics().engine() == Numerics.Engine.AUTO
                            ? Attempt.crowding(fullRankBytes(problem))
                            : attempt.roomToGrow(fullRankBytes(problem)));
            PivotSequence sequence = !searches
                    ? new Fill(problem.matrix(), outline, blockStarts).sequence()
                    : problem.isGeneral()
                            ? new GeneralSearch(attempt, outline, blockStarts, memory).run()
                            : new SymmetricSearch(attempt, outline, blockStarts, memory).run();
            RefactorizationPlan plan = new RefactorizationPlan(sequence, problem);
            latest.put(problem.form(), plan);
            return plan;
        }
    }

    private Reservation reserve(Problem problem, long planned, long fresh) {
        try {
            return new Reservation(planned, fresh, settings.resources().memoryLimit());
        } catch (Failure refusal) {
            throw refusal.needingHeap(Footprint.heapBytes(problem, outline.nonzeros()));
        }
    }

    /** The memory of the factor that was closed last, if that followed the same refactorization plan. */
    private ColumnNumeric.Body bodyFor(RefactorizationPlan plan, Problem problem) {
        ColumnNumeric.Body spent = spare.take();
        if (spent != null
                && spent.refactorization() != null
                && spent.refactorization().plan.equals(plan)
                && spent.numbers().values.complex == problem.type().complex()) {
            return spent;
        }
        Heap.admit(
                2L * problem.type().bytes() * (plan.sequence.entries() + 2L * plan.sequence.order()),
                "the factorization");
        return new ColumnNumeric.Body(Refactorization.of(plan, problem), problem);
    }

    @Override
    public void write(Encoder out) {
        out.putArray(blockStarts);
    }

    @Override
    public NumericFactor read(Problem problem, Decoder in) {
        Decoder.require(
                problem.approximation().isExact() && !problem.type().single(), "its factor does not suit its engine");
        Scaling scaling = Scaling.read(problem.matrix().rows(), !problem.isGeneral(), in);
        PivotSequence sequence = PivotSequence.read(blockStarts, problem.isGeneral(), in);
        long bytes = problem.type().bytes() * (sequence.entries() + sequence.order());
        Reservation.requireWithin(bytes, settings.resources().memoryLimit(), "the factor");
        Heap.admit(2 * bytes, "the factor");
        FactorValues numbers = FactorValues.read(sequence, problem, in);
        return new ColumnNumeric(
                new Attempt(problem, scaling, settings.numerics()),
                new ColumnNumeric.Body(numbers, new Sweeps(numbers, problem.isGeneral()), null),
                settings.loops(),
                List::of,
                () -> false,
                spent -> {});
    }
}
