package dev.arak.solver.driver;

import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.ordering.Graph;
import dev.arak.scheduler.Runner;
import dev.arak.solver.analysis.Constraint;
import dev.arak.solver.analysis.EliminationOrder;
import dev.arak.solver.analysis.ValueMap;
import dev.arak.solver.engine.Elimination;
import dev.arak.solver.engine.Forecast;
import dev.arak.solver.engine.Numerics;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.SymbolicFactor;
import dev.arak.solver.machine.Both;
import dev.arak.solver.machine.Log;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.scaling.Scaler;
import dev.arak.solver.scaling.TransversalScaler;
import dev.arak.solver.supernodal.SupernodalEngine;
import dev.arak.solver.symbolic.Patterns;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One engine's plan for a pattern, with what its factorizations have found out. Thread-safe. */
public final class Plan {
    /** An analysis takes at least this much for each entry, and twice as much for each unknown. */
    private static final int LEAST_BYTES_PER_ENTRY = 16;

    /** The values that it was made for, as the caller gave them. */
    public final SparseMatrix analyzed;

    public final EngineKind engine;
    public final SymbolicFactor symbolic;

    /** The method that those values call for. */
    public final Numerics.Method method;

    /** Whether it has no place for the entries that are zero in them. */
    public final boolean dropsZeros;

    final Intake intake;
    final Scalers scalers;
    final Factoring.Experience experience = new Factoring.Experience();

    /** Whether the values were mere placeholders, which could not guide it. */
    private final boolean blind;

    /** Whether the problem's pattern is the union of the given one and its transpose, and a good deal larger. */
    private final boolean symmetrized;

    private volatile @Nullable Scaler approved;

    private Plan(
            SparseMatrix a,
            Problem problem,
            boolean dropsZeros,
            @Nullable TransversalScaler balance,
            EngineKind engine,
            SymbolicFactor symbolic,
            Numerics numerics) {
        analyzed = a;
        this.engine = engine;
        this.symbolic = symbolic;
        this.dropsZeros = dropsZeros;
        method = problem.method();
        intake = new Intake(a, problem.matrix(), dropsZeros);
        scalers = new Scalers(problem, balance, numerics);
        blind = (balance != null && !balance.isComplete(problem.matrix())) || isConstant(a);
        symmetrized = a.symmetry() == Symmetry.GENERAL
                && !problem.isGeneral()
                && 2L * problem.matrix().storedEntries() - a.rows() > 1.2 * a.storedEntries();
        approved = balance;
    }

    private static boolean isConstant(SparseMatrix a) {
        for (int entry = 1; entry < a.storedEntries(); entry++) {
            if (a.real(entry) != a.real(0)) {
                return false;
            }
        }
        return true;
    }

    /**
     * Orders a matrix and plans its factorization.
     *
     * @throws IllegalArgumentException if the matrix does not suit the options
     */
    public static Plan of(SparseMatrix a, boolean ignoreZeros, Constraint constraint, Settings settings) {
        Numerics numerics = settings.numerics();
        admit(a, numerics);
        SparseMatrix taken = ignoreZeros ? ValueMap.withoutZeros(a) : a;
        Problem problem = Problem.of(taken, numerics.method(), numerics);
        Log.debug("method: %s, %s", problem, numerics.method() == Numerics.Method.AUTO ? problem.reason() : "as asked");
        Future<?> warmup = SupernodalEngine.warmUp(problem, settings);
        try {
            return of(a, problem, taken.storedEntries() < a.storedEntries(), constraint, settings);
        } finally {
            warmup.cancel(true);
        }
    }

    private static Plan of(
            SparseMatrix a, Problem problem, boolean dropsZeros, Constraint constraint, Settings settings) {
        Numerics numerics = settings.numerics();
        boolean searches = problem.form().pivots() && numerics.regularization() == null;
        Both<Optional<TransversalScaler>, Graph> first = Both.of(
                settings.loops(),
                searches ? problem.matrix().storedEntries() : 0,
                () -> searches ? Optional.of(TransversalScaler.of(problem.matrix())) : Optional.empty(),
                () -> Patterns.graph(problem.matrix()));
        TransversalScaler balance = first.first().orElse(null);
        Elimination order = EliminationOrder.of(
                problem,
                first.second(),
                balance,
                constraint,
                settings,
                SupernodalEngine.secondsPerFlop(problem, settings));
        EngineKind kind =
                constraint.equals(Constraint.NONE) ? EngineChoice.of(problem, order, settings) : EngineKind.SUPERNODAL;
        return new Plan(
                a,
                problem,
                dropsZeros,
                balance,
                kind,
                kind.engine(settings.resources()).analyze(problem, order, settings),
                numerics);
    }

    /** A plan that was stored. */
    public static Plan of(
            SparseMatrix a,
            Problem problem,
            boolean dropsZeros,
            EngineKind engine,
            SymbolicFactor symbolic,
            Numerics numerics) {
        return new Plan(a, problem, dropsZeros, null, engine, symbolic, numerics);
    }

    private static void admit(SparseMatrix a, Numerics numerics) {
        Problem.requireSquare(a);
        int[] permutation = numerics.permutation();
        if (permutation != null && permutation.length != a.rows()) {
            throw new IllegalArgumentException(
                    "the permutation has " + permutation.length + " entries for " + a.rows() + " unknowns");
        }
        Numerics.Regularization regularization = numerics.regularization();
        if (regularization != null && regularization.signs().length != a.rows()) {
            throw new IllegalArgumentException(
                    "the regularization has " + regularization.signs().length + " signs for " + a.rows() + " unknowns");
        }
        Runner.checkCancelled();
        Heap.admit(LEAST_BYTES_PER_ENTRY * ((long) a.storedEntries() + 2L * a.rows()), "the analysis");
    }

    public Forecast forecast() {
        return symbolic.forecast()
                .withHeap(LongStream.of(heapBytesByRank()).max().orElseThrow());
    }

    public Forecast simulate(int threads, int gpus, double perturbation) {
        Forecast engines = symbolic.simulate(threads, gpus, perturbation);
        return engines.withHeap(withIntake(engines.heapBytes()));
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

    /** Whether these values show the plan's matching, or its lack of one, to be useless. */
    boolean isMisled(Problem problem, Scaler scaler, Numerics numerics) {
        if (!(scaler instanceof TransversalScaler balance)
                || balance.equals(approved)
                || numerics.matching() == Numerics.Matching.OFF
                || numerics.permutation() != null) {
            return false;
        }
        Outline outline = symbolic.outline();
        if (problem.isGeneral()
                ? symmetrized
                        || EliminationOrder.isTooWeak(
                                balance.weakShare(problem.matrix(), outline.rowOrder(), outline.columnOrder()))
                : blind && EliminationOrder.isTooWeak(balance.weakDiagonalShare())) {
            return true;
        }
        approved = balance;
        return false;
    }
}
