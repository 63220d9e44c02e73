package dev.arak.solver.analysis;

import dev.arak.Matching;
import dev.arak.Method;
import dev.arak.Prediction;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.ordering.Graph;
import dev.arak.scheduler.Runner;
import dev.arak.solver.engine.Elimination;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Predictions;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Regularization;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.SymbolicFactor;
import dev.arak.solver.machine.Both;
import dev.arak.solver.machine.Lazy;
import dev.arak.solver.machine.Log;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.memory.Spare;
import dev.arak.solver.scaling.DiagonalScaler;
import dev.arak.solver.scaling.Scaler;
import dev.arak.solver.scaling.TransversalScaler;
import dev.arak.solver.scaling.UniformScaler;
import dev.arak.solver.supernodal.SupernodalEngine;
import dev.arak.solver.symbolic.Patterns;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A matrix with what follows from it before any factorization: its method, its scaling and its symbolic factor. Immutable. */
public final class AnalyzedMatrix {
    /** An analysis takes at least this much for each entry, and twice as much for each unknown. */
    private static final int LEAST_BYTES_PER_ENTRY = 16;

    /** A scaling takes about as long for an entry as so many passes over a vector. */
    private static final int PASSES_OF_A_SCALING = 16;

    /** As the caller gave it. */
    public final SparseMatrix matrix;

    /** The first factor that it calls for. */
    public final Problem problem;

    public final Settings settings;
    public final EngineKind engine;
    public final SymbolicFactor symbolic;

    /** Whether there is no place for the entries that are zero in it. */
    public final boolean dropsZeros;

    public final Timekeeper timekeeper;

    private final Intake intake;
    private final @Nullable Pairing pairing;
    private final @Nullable Scaler analyzedScaler;
    private final Lazy<Scaler> withPivoting;
    private final Lazy<Scaler> withoutPivoting;
    private final Lazy<Boolean> placeholders = new Lazy<>(this::findPlaceholders);

    /** The analysis that took this one's place last, whose symbolic factor may serve again. */
    private final Spare<AnalyzedMatrix> revision = new Spare<>();

    /** A symbolic factor, and what it was made from. */
    private record Plan(
            EngineKind engine,
            SymbolicFactor symbolic,
            @Nullable Pairing pairing,
            @Nullable Scaler scaler) {}

    private AnalyzedMatrix(SparseMatrix a, Problem problem, boolean dropsZeros, Settings settings, Plan plan) {
        matrix = a;
        this.problem = problem;
        this.dropsZeros = dropsZeros;
        this.settings = settings;
        engine = plan.engine();
        symbolic = plan.symbolic();
        pairing = plan.pairing();
        timekeeper = new Timekeeper(problem, engine, symbolic, pairing != null && pairing.weak(), settings);
        intake = new Intake(a, problem.matrix(), dropsZeros);
        Scaler known = scalesUniformly() ? null : plan.scaler();
        analyzedScaler = known;
        withPivoting = new Lazy<>(() -> known != null ? known : newScaler(problem.matrix(), true));
        withoutPivoting = new Lazy<>(() -> newScaler(problem.matrix(), false));
    }

    /**
     * Orders a matrix and plans its factorization.
     *
     * @throws IllegalArgumentException if the matrix does not suit the options
     */
    public static AnalyzedMatrix of(SparseMatrix a, Settings settings) {
        return of(a, settings.options().ignoreZeros(), Constraint.NONE, settings, null);
    }

    /** With a place for every stored entry. */
    public static AnalyzedMatrix of(SparseMatrix a, Constraint constraint, Settings settings) {
        return of(a, false, constraint, settings, null);
    }

    public static AnalyzedMatrix stored(
            SparseMatrix a,
            Problem problem,
            boolean dropsZeros,
            EngineKind engine,
            SymbolicFactor symbolic,
            Settings settings) {
        return new AnalyzedMatrix(a, problem, dropsZeros, settings, new Plan(engine, symbolic, null, null));
    }

    /** An analysis of other values in this pattern, which are copied, since they may yet be overwritten. */
    public AnalyzedMatrix revised(SparseMatrix values, boolean ignoreZeros, Settings planning) {
        AnalyzedMatrix revised =
                of(SparseStorage.of(values).copy().adopt(), ignoreZeros, Constraint.NONE, planning, revision.take());
        revision.keep(revised);
        return revised;
    }

    private static AnalyzedMatrix of(
            SparseMatrix a,
            boolean ignoreZeros,
            Constraint constraint,
            Settings settings,
            @Nullable AnalyzedMatrix similar) {
        admit(a, settings);
        Method asked = settings.options().method();
        SparseMatrix taken = ignoreZeros ? ValueMap.withoutZeros(a) : a;
        Problem problem = Problem.of(taken, asked, settings.options());
        Log.debug("method: %s, %s", problem, asked == Method.AUTO ? problem.reason() : "as asked");
        boolean spread = constraint.equals(Constraint.NONE)
                && settings.cluster().engine().isPresent();
        Future<?> warmup = SupernodalEngine.warmUp(problem, settings);
        try {
            Plan plan = plan(problem, spread ? Constraint.PANELS : constraint, settings, similar);
            return new AnalyzedMatrix(a, problem, taken.storedEntries() < a.storedEntries(), settings, plan);
        } finally {
            warmup.cancel(true);
        }
    }

    private static void admit(SparseMatrix a, Settings settings) {
        Problem.requireSquare(a);
        if (settings.options().damping() > 0) {
            throw new IllegalArgumentException("damping is for least squares alone");
        }
        int permuted =
                settings.options().permutation().map(order -> order.length).orElse(a.rows());
        if (permuted != a.rows()) {
            throw new IllegalArgumentException(
                    "the permutation has " + permuted + " entries for " + a.rows() + " unknowns");
        }
        Regularization regularization = settings.internal().regularization();
        if (regularization != null && regularization.signs().length != a.rows()) {
            throw new IllegalArgumentException(
                    "the regularization has " + regularization.signs().length + " signs for " + a.rows() + " unknowns");
        }
        Runner.checkCancelled();
        Heap.admit(LEAST_BYTES_PER_ENTRY * ((long) a.storedEntries() + 2L * a.rows()), "the analysis");
    }

    private static Plan plan(
            Problem problem, Constraint constraint, Settings settings, @Nullable AnalyzedMatrix similar) {
        boolean searches = problem.form().pivots() && !settings.options().regularizes();
        Lazy<Graph> graph = new Lazy<>(() -> Patterns.graph(problem.matrix(), settings.workers()));
        EliminationOrder unmatched = new EliminationOrder(problem, graph, Pairing.NONE, constraint, settings);
        Scaled scaled = searches
                ? scaleBeside(problem, similar == null ? unmatched : null, graph, settings)
                : new Scaled(null, Pairing.NONE);
        TransversalScaler scaler = scaled.scaler();
        Pairing pairing = scaled.pairing();
        if (similar != null
                && pairing.isSameAs(similar.pairing)
                && problem.variant().equals(similar.problem.variant())
                && problem.matrix().hasSamePattern(similar.problem.matrix())
                && settings.options().engine() == similar.settings.options().engine()) {
            return new Plan(similar.engine, similar.symbolic, pairing, scaler);
        }
        Elimination order = (pairing.isMatched()
                        ? new EliminationOrder(problem, graph, pairing, constraint, settings)
                        : unmatched)
                .finish(pairing.weak());
        EngineKind kind =
                constraint.equals(Constraint.NONE) ? EngineChoice.of(problem, order, settings) : EngineKind.SUPERNODAL;
        return new Plan(kind, kind.engine(settings).analyze(problem, order, settings), pairing, scaler);
    }

    private record Scaled(@Nullable TransversalScaler scaler, Pairing pairing) {}

    /** If a second thread is to be had, it begins the order that a mostly filled diagonal is likely to get. */
    private static Scaled scaleBeside(
            Problem problem, @Nullable EliminationOrder unmatched, Lazy<Graph> graph, Settings settings) {
        SparseMatrix a = problem.matrix();
        Lazy<Scaled> scaled = new Lazy<>(() -> {
            TransversalScaler scaler = TransversalScaler.of(a, settings.workers());
            Pairing pairing = Pairing.of(problem, scaler, graph, settings.options());
            if (unmatched != null && pairing.isMatched()) {
                unmatched.abandon();
            }
            return new Scaled(scaler, pairing);
        });
        return Both.of(settings.loops(), (long) PASSES_OF_A_SCALING * a.storedEntries(), scaled::get, () -> {
                    boolean wanted =
                            !scaled.isKnown() || !scaled.get().pairing().isMatched();
                    if (wanted
                            && unmatched != null
                            && TransversalScaler.zerosOnDiagonal(a) <= Pairing.TOLERABLE_WEAK_SHARE * a.rows()) {
                        unmatched.begin();
                    } else if (wanted && a.symmetry() != Symmetry.GENERAL) {
                        graph.get();
                    }
                    return wanted;
                })
                .first();
    }

    /** Values in this pattern as a factorization takes them; null if they fill entries that were left out. */
    public @Nullable Problem problemOf(SparseMatrix values) {
        SparseMatrix taken = intake.take(values);
        return taken == null ? null : symbolic.outline().problem(taken, settings.options());
    }

    /** The scaler to start from: that of the analyzed values, unless they are stored in another way. It need not suit. */
    public Scaler scalerFor(Problem other) {
        boolean pivots = other.form().pivots();
        return other.isGeneral() != problem.isGeneral()
                ? newScaler(other.matrix(), pivots)
                : pivots ? withPivoting.get() : withoutPivoting.get();
    }

    private Scaler newScaler(SparseMatrix a, boolean pivots) {
        return scalesUniformly() ? UniformScaler.of(a) : pivots ? TransversalScaler.of(a) : DiagonalScaler.of(a);
    }

    private boolean scalesUniformly() {
        return !settings.options().scaling() || settings.options().regularizes();
    }

    /** Whether the values cannot have guided the analysis: they are all alike, or their nonzeros alone make them singular. */
    public boolean hasPlaceholders() {
        return placeholders.get();
    }

    private boolean findPlaceholders() {
        int entry = 1;
        while (entry < matrix.storedEntries() && matrix.real(entry) == matrix.real(0)) {
            entry++;
        }
        return entry >= matrix.storedEntries()
                || (scalerFor(problem) instanceof TransversalScaler scaler && !scaler.isComplete(problem.matrix()));
    }

    /** Whether other values, with the scaler that suits them, show the matching or the lack of one to be useless. */
    public boolean misleads(Problem other, Scaler suited) {
        if (!(suited instanceof TransversalScaler scaler)
                || (withPivoting.isKnown() && scaler.equals(withPivoting.get()))
                || settings.options().matching() == Matching.OFF
                || settings.options().permutation().isPresent()) {
            return false;
        }
        Outline outline = symbolic.outline();
        return other.isGeneral()
                ? isSymmetrized()
                        || scaler.weakShare(other.matrix(), outline.rowOrder(), outline.columnOrder())
                                > Pairing.TOLERABLE_WEAK_SHARE
                : hasPlaceholders() && scaler.weakDiagonalShare() > Pairing.TOLERABLE_WEAK_SHARE;
    }

    /** Whether the plan is for the union of the given pattern and its transpose, and that is a good deal larger. */
    private boolean isSymmetrized() {
        return matrix.symmetry() == Symmetry.GENERAL
                && !problem.isGeneral()
                && 2L * problem.matrix().storedEntries() - matrix.rows() > 1.2 * matrix.storedEntries();
    }

    public Prediction prediction() {
        return timekeeper.tell(
                Predictions.withHeap(
                        symbolic.prediction(),
                        LongStream.of(heapBytesByRank()).max().orElseThrow()),
                false,
                isTested(),
                true);
    }

    public Prediction simulate(int threads, int gpus, double perturbation) {
        return completed(symbolic.simulate(threads, gpus, perturbation), false, gpus == 0);
    }

    /** That of another factor with this one's delays. */
    public Prediction prediction(NumericFactor factor) {
        return completed(factor.prediction(), true, true);
    }

    /** An engine's prediction, with the memory and the time that no engine knows of. */
    private Prediction completed(Prediction engines, boolean knowsDelays, boolean onCores) {
        return timekeeper.tell(
                Predictions.withHeap(engines, withIntake(engines.heapBytes())), knowsDelays, isTested(), onCores);
    }

    private boolean isTested() {
        return analyzedScaler != null && analyzedScaler.scaling().isWide();
    }

    /** Only the first rank has the caller's matrix. */
    public long[] heapBytesByRank() {
        long[] bytes = symbolic.heapBytesByRank();
        bytes[0] = withIntake(bytes[0]);
        return bytes;
    }

    private long withIntake(long heapBytes) {
        return heapBytes + Heap.toHold(intake.bytes()) - Heap.toHold(0);
    }

    /** Refuses another pattern, and names the first difference. */
    public void requirePattern(SparseMatrix a) {
        intake.requirePattern(a);
    }
}
