package dev.arak.solver.driver;

import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.scheduler.Runner;
import dev.arak.solver.engine.Fallback;
import dev.arak.solver.engine.Numeric;
import dev.arak.solver.engine.Numerics;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.Symbolic;
import dev.arak.solver.machine.Log;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.symbolic.Patterns;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A matrix with an engine's plan for its pattern, and the fall-backs of the factorizations that follow it. Thread-safe. */
public final class Analyzed {
    /** An analysis takes at least this much for each entry, and twice as much for each unknown. */
    private static final int LEAST_BYTES_PER_ENTRY = 32;

    public final SparseMatrix pattern;
    public final EngineKind engine;
    public final Symbolic symbolic;
    public final Settings settings;

    /** The method that the analyzed values call for. */
    public final Numerics.Method method;

    private final Fallback fallback;
    private final Factoring.Experience experience = new Factoring.Experience();

    public Analyzed(
            SparseMatrix pattern, Numerics.Method method, EngineKind engine, Symbolic symbolic, Settings settings) {
        this.pattern = pattern;
        this.method = method;
        this.engine = engine;
        this.symbolic = symbolic;
        this.settings = settings;
        fallback = new Fallback(settings.numerics());
    }

    public static Analyzed of(SparseMatrix a, Settings settings) {
        Problem problem = problem(a, settings.numerics());
        EngineKind kind = EngineKind.SUPERNODAL;
        return new Analyzed(a, problem.method(), kind, kind.engine().analyze(problem, settings), settings);
    }

    /**
     * What an engine is to analyze.
     *
     * @throws IllegalArgumentException if the matrix does not suit the options
     */
    public static Problem problem(SparseMatrix a, Numerics numerics) {
        Problem.requireSquare(a);
        int[] permutation = numerics.permutation();
        if (permutation != null && permutation.length != a.rows()) {
            throw new IllegalArgumentException(
                    "the permutation has " + permutation.length + " entries for " + a.rows() + " unknowns");
        }
        Runner.checkCancelled();
        Heap.admit(LEAST_BYTES_PER_ENTRY * ((long) a.storedEntries() + 2L * a.rows()), "the analysis");
        Problem problem = Problem.of(a, numerics.method(), numerics);
        Log.debug("method: %s, %s", problem, numerics.method() == Numerics.Method.AUTO ? problem.reason() : "as asked");
        return problem;
    }

    public HeldFactor factorize(SparseMatrix a) {
        return factorize(a, symbolic::factorize);
    }

    /**
     * Factorizes in the caller's own way, with the usual fall-backs.
     *
     * @param attempt makes one factor on this analysis */
    public HeldFactor factorize(SparseMatrix a, Function<Problem, Numeric> attempt) {
        if (!pattern.hasSamePattern(a)) {
            throw new IllegalArgumentException("the pattern is not the one that was analyzed: " + difference(a));
        }
        Factoring factoring = new Factoring(fallback, experience, attempt, settings);
        return new HeldFactor(
                        a, factoring.make(symbolic.outline().problem(a, settings.numerics())), factoring, settings)
                .requireUsable();
    }

    /** Takes charge of a finished factor of a matrix with this pattern. */
    public HeldFactor hold(SparseMatrix a, Numeric factor) {
        return new HeldFactor(
                a,
                new Factored(factor, settings),
                new Factoring(fallback, experience, symbolic::factorize, settings),
                settings);
    }

    private String difference(SparseMatrix a) {
        if (a.rows() != pattern.rows() || a.columns() != pattern.columns()) {
            return "the matrix is " + a.rows() + " by " + a.columns() + ", not " + pattern.rows() + " by "
                    + pattern.rows();
        }
        if ((a.symmetry() == Symmetry.GENERAL) != (pattern.symmetry() == Symmetry.GENERAL)) {
            return "the matrix is stored as " + a.symmetry() + ", not as " + pattern.symmetry();
        }
        String added = firstAbsent(a, pattern);
        return added != null
                ? "entry " + added + " is new"
                : "entry " + firstAbsent(pattern, a) + " is missing; store a zero there";
    }

    private static @Nullable String firstAbsent(SparseMatrix entries, SparseMatrix from) {
        for (int column = 0; column < entries.columns(); column++) {
            for (int entry = entries.columnStart(column); entry < entries.columnStart(column + 1); entry++) {
                if (Patterns.find(from, entries.rowIndex(entry), column) < 0) {
                    return "(" + entries.rowIndex(entry) + ", " + column + ")";
                }
            }
        }
        return null;
    }
}
