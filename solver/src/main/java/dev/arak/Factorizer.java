package dev.arak;

import dev.arak.kernels.Compression;
import dev.arak.kernels.EntryMap;
import dev.arak.kernels.Factor;
import dev.arak.kernels.PivotException;
import dev.arak.kernels.Pivoting;
import dev.arak.kernels.ScaledEntries;
import dev.arak.kernels.VectorSupport;
import dev.arak.solver.calibration.Warmup;
import dev.arak.solver.machine.Both;
import dev.arak.solver.machine.DeviceModel;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.numeric.Side;
import dev.arak.solver.numeric.Substitution;
import dev.arak.solver.plan.FactorPlan;
import dev.arak.solver.plan.Run;
import dev.arak.solver.plan.SweepPlan;
import dev.arak.solver.scaling.Balance;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.symbolic.Patterns;
import dev.arak.solver.symbolic.Permutations;
import dev.arak.solver.symbolic.Structure;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The one driver of every factorization, set up for one form and type of number on one analysis. Thread-safe. */
final class Factorizer {
    final Placement placement;
    final FactorPlan plan;
    final HeapBudget budget;
    final Options options;
    final Loops loops;

    private final double operations;
    private final int[] rowOrder;
    private final int[] columnOrder;
    private final int[] rowPosition;
    private final int[] columnPosition;
    private final SweepPlan sweeps;
    private final EntryMap entries;
    private final @Nullable Balance balance;

    /** The storage of the factorization that was closed last. */
    private final AtomicReference<@Nullable Substitution> spare = new AtomicReference<>();

    /** @param balance of typical values, if the form pivots */
    Factorizer(Problem problem, @Nullable Balance balance, Elimination elimination, DeviceModel cpu, Options options) {
        this.options = options;
        this.balance = balance;
        operations = problem.operations(elimination.flops);
        rowOrder = elimination.rowOrder;
        columnOrder = elimination.structure.order();
        columnPosition = Permutations.inverse(columnOrder);
        rowPosition = elimination.permutesRows ? Permutations.inverse(rowOrder) : columnPosition;
        loops = options.loops(cpu);
        Structure structure = elimination.structure.with(
                new Compression(problem.approximation().lowRank()));
        Both<Placement, Both<EntryMap, SweepPlan>> plans = Both.of(
                loops,
                problem.matrix().storedEntries(),
                () -> Placement.of(structure, problem, cpu, options),
                () -> new Both<>(
                        Patterns.entryMap(problem.matrix(), rowPosition, columnPosition),
                        new SweepPlan(structure.layout())));
        placement = plans.first();
        plan = placement.plan();
        entries = plans.second().first();
        sweeps = plans.second().second();
        budget = new HeapBudget(
                problem, plan, balance != null && balance.weakDiagonalShare() > 0 && !options.staticPivoting);
    }

    /** @throws PivotException with one of the caller's unknowns */
    Factored factorize(Problem problem, @Nullable PartialFactorization partial) {
        Scaling scaling =
                balance == null ? Scaling.ofDiagonal(problem.matrix(), loops) : balance.scalingFor(problem.matrix());
        Side rows = new Side(rowOrder, rowPosition, scaling.rows());
        Side columns = problem.isGeneral() ? new Side(columnOrder, columnPosition, scaling.columns()) : rows;
        try {
            return fill(problem, rows, columns, partial);
        } catch (OutOfMemoryError exhausted) {
            throw budget.exhausted();
        }
    }

    private Factored fill(Problem problem, Side rows, Side columns, @Nullable PartialFactorization partial) {
        Substitution storage = spare.getAndSet(null);
        if (storage == null) {
            budget.check();
            Factor factor = Factor.of(
                    plan.structure().layout(),
                    problem.type(),
                    problem.form(),
                    budget.slack,
                    VectorSupport.pays(operations),
                    plan.structure().compression());
            storage = new Substitution(factor, problem.type(), sweeps);
        }
        double floor = options.staticPivoting ? Math.sqrt(problem.type().epsilon()) : 0;
        double[] rowScales = rows.orderedScales(loops);
        double[] columnScales = problem.isGeneral() ? columns.orderedScales(loops) : rowScales;
        Factor factor = storage.factor();
        ScaledEntries scaled = new ScaledEntries(problem.matrix(), entries, rowScales, columnScales);
        Pivoting pivoting = new Pivoting(options.pivotThreshold, floor);
        try {
            if (partial != null) {
                Run run = partial.run(factor, scaled, pivoting, rows, columns, () -> run(factor));
                return new Factored(this, problem, storage, rows, columns, run);
            }
            factor.begin(scaled, pivoting);
            return new Factored(this, problem, storage, rows, columns, run(factor));
        } catch (PivotException failure) {
            recycle(storage);
            throw new PivotException(columnOrder[failure.column()]);
        } finally {
            factor.end();
        }
    }

    private Run run(Factor factor) {
        if (!options.learn) {
            return placement.run(factor, options);
        }
        new Warmup(plan.type(), plan.form()).complete();
        Run run = placement.run(factor, options);
        plan.teach(run.schedule());
        plan.platform().cpu().saveLearned();
        placement.accelerators().stream()
                .findFirst()
                .ifPresent(first -> first.model().saveLearned());
        return run;
    }

    /** Keeps a factor's storage for the next factorization. */
    void recycle(Substitution storage) {
        spare.set(storage);
    }

    /** Lets go of the storage that is kept for the next factorization. */
    void release() {
        spare.set(null);
    }
}
