package dev.arak.solver.column;

import dev.arak.Engine;
import dev.arak.InsufficientMemoryException;
import dev.arak.Prediction;
import dev.arak.TracedTask;
import dev.arak.kernels.PivotException;
import dev.arak.kernels.Pivoting;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.matrix.SparseMatrix;
import dev.arak.models.Device;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Outcome;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.SymbolicFactor;
import dev.arak.solver.machine.Log;
import dev.arak.solver.memory.Advice;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.memory.OvergrowthException;
import dev.arak.solver.memory.Reservation;
import dev.arak.solver.memory.Spare;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.symbolic.Density;
import dev.arak.solver.symbolic.Permutations;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** An order of elimination, for factors by columns. */
final class ColumnSymbolic implements SymbolicFactor {
    final Settings settings;
    private final Problem analyzed;
    private final Outline outline;
    private final int[] blockStarts;

    /** For each kind of symmetric factor, the plan that takes all pivots from the diagonal, unless that has failed. */
    private final Map<String, RefactorizationPlan> diagonal = new ConcurrentHashMap<>();

    final Spare<ColumnNumeric.Body> spare = new Spare<>();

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

    @Override
    public Prediction prediction() {
        return prediction(analyzed, outline.nonzeros(), outline.flops());
    }

    Prediction prediction(Problem problem, long nonzeros, double flops) {
        double seconds = ColumnCosts.of(settings.cpu()).seconds(problem, nonzeros, flops);
        long heapBytes = Footprint.heapBytes(problem, Math.max(nonzeros, outline.nonzeros()));
        return new Prediction(
                seconds, ColumnCosts.firstOverLater(problem) * seconds, seconds, seconds, seconds, heapBytes, 0, false);
    }

    @Override
    public boolean runsOnCores() {
        return true;
    }

    @Override
    public Prediction simulate(int threads, int gpus, double perturbation) {
        return prediction();
    }

    @Override
    public List<TracedTask> predictedTrace() {
        return trace(analyzed, prediction().seconds());
    }

    /** The one task of a factorization. */
    List<TracedTask> trace(Problem problem, double seconds) {
        int order = outline.columnOrder().length;
        double predicted =
                prediction(problem, outline.nonzeros(), outline.flops()).seconds();
        double operations = problem.operations(outline.flops());
        return order == 0
                ? List.of()
                : List.of(new TracedTask(
                        "columns", order, order, 0, operations, 0, Device.CPU, 0, 0, seconds, predicted));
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

    /** On the known pivots if they pass, and otherwise on new ones. Those of a symmetric matrix are at first its diagonal. */
    @Override
    public Outcome factorize(Attempt attempt) {
        Problem problem = attempt.problem();
        ColumnTask task = new ColumnTask(settings);
        task.start();
        Pivoting pivoting = attempt.pivoting(outline.columnOrder(), settings);
        boolean searches = problem.form().pivots() && pivoting.signs() == null;
        RefactorizationPlan known =
                attempt.known() instanceof RefactorizationPlan given && given.suits(problem) ? given : null;
        if (known == null && (!searches || (!problem.isGeneral() && diagonalMayPass(attempt, pivoting.threshold())))) {
            known = diagonal.computeIfAbsent(problem.variant(), unused -> planDiagonal(problem));
        }
        if (known != null) {
            Outcome outcome = refactorize(known, attempt, pivoting, task);
            if (!searches || !(outcome instanceof Outcome.Breakdown failed)) {
                return outcome;
            }
            Log.debug("fall-back: a search for pivots, since the known one for unknown %d fails", failed.unknown());
            diagonal.values().remove(known);
            spare.release();
        }
        return search(attempt, pivoting, task);
    }

    /** Whether the diagonal of a symmetric matrix is all there, and passes in the columns that nothing goes into. */
    private boolean diagonalMayPass(Attempt attempt, double threshold) {
        SparseMatrix lower = attempt.problem().matrix();
        double[] scales = attempt.scaling().rows();
        int[] position = Permutations.inverse(outline.columnOrder());
        // For each unknown its largest neighbour, or -∞ once one of them is eliminated before it.
        double[] largest = new double[position.length];
        for (int column = 0; column < position.length; column++) {
            int first = lower.columnStart(column);
            int end = lower.columnStart(column + 1);
            if (first == end || lower.rowIndex(first) != column) {
                return false;
            }
            for (int entry = first + 1; entry < end; entry++) {
                int row = lower.rowIndex(entry);
                int earlier = position[row] < position[column] ? row : column;
                double size = Scaling.magnitude(lower, entry) * scales[row] * scales[column];
                largest[earlier] = largest[earlier] >= 0 && size > largest[earlier] ? size : largest[earlier];
                largest[row + column - earlier] = Double.NEGATIVE_INFINITY;
            }
            if (2 * Scaling.magnitude(lower, first) * scales[column] * scales[column] < threshold * largest[column]) {
                return false;
            }
        }
        return true;
    }

    @SuppressWarnings("try") // The reservation is only held.
    private RefactorizationPlan planDiagonal(Problem problem) {
        try (Reservation memory = reserve(problem, 0)) {
            return new RefactorizationPlan(new Fill(problem.matrix(), outline, blockStarts).sequence(), problem);
        }
    }

    private Outcome search(Attempt attempt, Pivoting pivoting, ColumnTask task) {
        Problem problem = attempt.problem();
        RefactorizationPlan plan;
        try (Reservation memory = reserve(problem, Footprint.searchBytes(problem, outline.nonzeros()))) {
            // An overgrown factor is no longer very sparse, so unless this engine was asked for, it gives up.
            memory.allow(
                    settings.options().engine() == Engine.AUTO
                            ? Attempt.overgrowth(fullRankBytes(problem))
                            : attempt.roomToGrow(fullRankBytes(problem)));
            SequenceSearch search = !problem.isGeneral()
                    ? new SymmetricSearch(attempt, outline, blockStarts, memory)
                    : pivoting.rook()
                            ? new RookSearch(attempt, outline, blockStarts, memory)
                            : new LeftLookingSearch(attempt, outline, blockStarts, memory);
            PivotSequence sequence;
            try {
                sequence = search.run();
            } catch (PivotException failure) {
                return new Outcome.Breakdown(failure.column(), search.pivots.largest);
            } catch (OvergrowthException unwound) {
                return new Outcome.Overgrown();
            }
            search = null; // Its triangles are as large as the plan.
            plan = new RefactorizationPlan(sequence, problem);
        }
        return refactorize(plan, attempt, pivoting, task);
    }

    private Reservation reserve(Problem problem, long scratchBytes) {
        long planned = Footprint.workingBytes(problem, outline.nonzeros());
        try {
            return new Reservation(planned, planned + scratchBytes, settings.memoryLimit());
        } catch (InsufficientMemoryException refusal) {
            throw Advice.atLeast(Footprint.heapBytes(problem, outline.nonzeros()), refusal);
        }
    }

    private Outcome refactorize(RefactorizationPlan plan, Attempt attempt, Pivoting pivoting, ColumnTask task) {
        ColumnNumeric.Body body = bodyFor(plan, attempt.problem());
        ColumnNumeric factor = new ColumnNumeric(this, attempt.problem(), attempt.scaling(), body, pivoting, task);
        int failed = factor.fill();
        if (failed == Refactorization.PASSED) {
            return factor;
        }
        Outcome breakdown = new Outcome.Breakdown(plan.sequence.columnOrder()[failed], body.numbers().pivots.largest);
        factor.recycle();
        return breakdown;
    }

    /** The memory of the factor that was closed last, if that followed the same plan. */
    private ColumnNumeric.Body bodyFor(RefactorizationPlan plan, Problem problem) {
        ColumnNumeric.Body spent = spare.take();
        if (spent != null
                && Objects.requireNonNull(spent.refactorization()).plan.equals(plan)) {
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
        Decoder.require(problem.isExact() && !problem.type().single(), "its factor does not suit its engine");
        Scaling scaling = Scaling.read(problem.matrix().rows(), !problem.isGeneral(), in);
        PivotSequence sequence = PivotSequence.read(blockStarts, problem.isGeneral(), in);
        long bytes = problem.type().bytes() * (sequence.entries() + sequence.order());
        Reservation.requireWithin(bytes, settings.memoryLimit(), "the factor");
        Heap.admit(2 * bytes, "the factor");
        FactorValues numbers = FactorValues.read(sequence, problem, in);
        ColumnNumeric.Body body = new ColumnNumeric.Body(numbers, new Sweeps(numbers, problem.isGeneral()), null);
        return new ColumnNumeric(this, problem, scaling, body, null, new ColumnTask(settings));
    }
}
