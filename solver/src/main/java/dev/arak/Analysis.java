package dev.arak;

import dev.arak.kernels.Compression;
import dev.arak.kernels.Form;
import dev.arak.kernels.PivotException;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.ordering.Graph;
import dev.arak.scheduler.Runner;
import dev.arak.scheduler.Schedule;
import dev.arak.scheduler.TaskGraph;
import dev.arak.solver.calibration.Warmup;
import dev.arak.solver.machine.Both;
import dev.arak.solver.machine.DeviceModel;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.plan.FactorPlan;
import dev.arak.solver.plan.Prices;
import dev.arak.solver.plan.Run;
import dev.arak.solver.scaling.Balance;
import dev.arak.solver.symbolic.Density;
import dev.arak.solver.symbolic.Patterns;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The plan for factorizing any matrix with one pattern, and what that is predicted to cost. It is safe to use from many
 * threads. It keeps the memory of the last factorization that was closed, for the next one.
 */
public final class Analysis {
    private static final int MOST_GPUS = 64;
    private static final int MOST_CELLS = 4096;
    private static final double OPERATIONS_WORTH_WARMING = 2e9;

    private final SparseMatrix pattern;
    private final Options options;
    private final DeviceModel cpu;
    private final Elimination elimination;
    private final Method method;
    private final Factorizer expected;
    private final Prediction prediction;

    /** Later values may call for another form than those that were analyzed, or for a tighter factor. */
    private final Map<String, Factorizer> factorizers = new ConcurrentHashMap<>();

    /** Set once Cholesky has failed on a sound matrix. To try it again each time would cost a second factor's memory. */
    private volatile boolean seenIndefinite;

    Analysis(SparseMatrix a, Border border, Options options) {
        Problem.requireSquare(a);
        if (options.permutation != null && options.permutation.length != a.rows()) {
            throw new IllegalArgumentException(
                    "the permutation has " + options.permutation.length + " entries for " + a.rows() + " unknowns");
        }
        Runner.checkCancelled();
        pattern = a;
        this.options = options;
        cpu = Placement.cpuModel(options);
        Problem problem = Problem.of(a, options.method, options);
        Loops loops = options.loops(cpu);
        Both<Optional<Balance>, Graph> first = Both.of(
                loops,
                problem.form().pivots() ? a.storedEntries() : 0,
                () -> Optional.ofNullable(balance(problem)),
                () -> Patterns.graph(problem.matrix()));
        Balance balance = first.first().orElse(null);
        Prices prices = new Prices(cpu.prior(), problem.type(), problem.form());
        EliminationOrder order = new EliminationOrder(problem, first.second(), balance, border, options, prices);
        // Most of what remains runs on one core and keeps the compiler busy on a second. A third can warm the kernels.
        boolean warms = options.threads > 1
                && Runtime.getRuntime().availableProcessors() > 2
                && options.executor == null
                && problem.operations(order.tree.flops()) > OPERATIONS_WORTH_WARMING;
        Warmup warmup = new Warmup(problem.type(), problem.form());
        try {
            if (warms) {
                warmup.start();
            }
            elimination = new Elimination(
                    order,
                    prices,
                    Math.min(options.widestPanel, problem.type().widestPanel()),
                    new Compression(options.lowRank));
            expected = new Factorizer(problem, balance, elimination, cpu, options);
        } finally {
            warmup.stop();
        }
        method = problem.method();
        factorizers.put(variant(problem), expected);
        prediction = predict(expected.plan, expected.placement.seconds());
    }

    private static String variant(Problem problem) {
        return problem.form() + " " + problem.type() + " "
                + problem.approximation().lowRank();
    }

    private static @Nullable Balance balance(Problem problem) {
        return problem.form().pivots() ? Balance.of(problem.matrix()) : null;
    }

    /**
     * Factorizes a matrix that has the analyzed pattern. Close the result, so that the next call can use its memory.
     *
     * @throws IllegalArgumentException if the pattern differs, or the values lack the symmetry that the method needs
     * @throws SingularMatrixException if the matrix is singular, or with the default options nearly so
     * @throws NotPositiveDefiniteException if {@link Method#CHOLESKY} was asked for and breaks down
     * @throws InsufficientMemoryException if the factor does not fit the heap
     */
    public Factorization factorize(SparseMatrix a) {
        return factorize(a, null);
    }

    /** @param partial what to do beside, if the matrix is the decoupled one of a Schur complement */
    Factorization factorize(SparseMatrix a, @Nullable PartialFactorization partial) {
        if (!pattern.hasSamePattern(a)) {
            throw new IllegalArgumentException("the pattern is not the one that was analyzed: " + difference(a));
        }
        Problem problem = Problem.of(a, elimination.permutesRows ? Method.LU : options.method, options);
        Problem tried = seenIndefinite && problem.form() == Form.POTRF ? problem.indefinite() : problem;
        return new Factorization(factorize(tried, partial), tighter -> factorize(tighter, null), options)
                .requireUsable();
    }

    private Factored factorize(Problem problem, @Nullable PartialFactorization partial) {
        Factorizer factorizer = factorizers.computeIfAbsent(
                variant(problem), variant -> new Factorizer(problem, balance(problem), elimination, cpu, options));
        for (Factorizer other : factorizers.values()) {
            if (other != factorizer) {
                other.release();
            }
        }
        try {
            return factorizer.factorize(problem, partial);
        } catch (PivotException failure) {
            if (!problem.form().pivots() && options.method != Method.CHOLESKY) {
                Factored indefinite = factorize(problem.indefinite(), partial);
                seenIndefinite = true;
                return indefinite;
            }
            if (!problem.approximation().isExact()) {
                return factorize(problem.with(problem.approximation().tighter(true)), partial);
            }
            int unknown = failure.column();
            throw problem.form().pivots()
                    ? new SingularMatrixException(
                            "the matrix is singular: unknown " + unknown + " has no pivot", unknown)
                    : new NotPositiveDefiniteException(unknown);
        }
    }

    private String difference(SparseMatrix a) {
        if (a.rows() != pattern.rows() || a.columns() != pattern.columns()) {
            return "the matrix is " + a.rows() + " by " + a.columns() + ", not " + order() + " by " + order();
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

    /** Returns the number of unknowns. */
    public int order() {
        return pattern.rows();
    }

    /** Returns the method that the analyzed values call for, to which the predictions refer; never {@code AUTO}. */
    public Method method() {
        return method;
    }

    /** Returns the ordering that was used; never {@code AUTO}. */
    public Ordering ordering() {
        return elimination.ordering;
    }

    /** Returns the unknowns in the order of their elimination, as {@link Options.Builder#permutation} takes them. */
    public int[] permutation() {
        return elimination.structure.order().clone();
    }

    /** Returns the entries of L, with the diagonal and without the zeros that panels are padded with. */
    public long factorNonzeros() {
        return elimination.nonzeros;
    }

    /**
     * Returns the sum of the squares of L's column counts. That is the operation count of a real Cholesky or LDLᵀ
     * factorization; LU takes twice as many, and complex numbers four times.
     */
    public double flops() {
        return elimination.flops;
    }

    /** Returns what a factorization is predicted to take with the options that were given. */
    public Prediction prediction() {
        return prediction;
    }

    /** Returns the tasks of that factorization, as the simulation places them. */
    public List<TracedTask> predictedTrace() {
        FactorPlan plan = expected.plan;
        return TracedTask.of(
                plan, new Run(plan.simulate(), new double[plan.steps().size()]));
    }

    /**
     * Returns a picture of L: for each cell of a grid laid over it, column after column, the share of the cell's positions
     * that the factor stores.
     *
     * @param cells the grid's side, from 0 to the order and at most 4096
     */
    public double[] factorDensity(int cells) {
        if (cells < 0 || cells > Math.min(order(), MOST_CELLS)) {
            throw new IllegalArgumentException(
                    "the grid's side must be from 0 to " + Math.min(order(), MOST_CELLS) + ", not " + cells);
        }
        return Density.of(elimination.structure.layout(), cells);
    }

    /**
     * Returns the prediction for a machine that need not exist, priced by the options' models.
     *
     * @param perturbation an A in [0, 1): the scheduler sees each cost times a seeded random factor within 1 ± A, while
     *     the tasks take their true costs; this shows how the schedule bears a wrong model
     * @throws java.io.UncheckedIOException if the GPU's model file cannot be read
     */
    public Prediction simulate(int threads, int gpus, double perturbation) {
        Options.requireThreads(threads);
        if (gpus < 0 || gpus > MOST_GPUS) {
            throw new IllegalArgumentException("the number of GPUs must be from 0 to " + MOST_GPUS + ", not " + gpus);
        }
        if (!(perturbation >= 0 && perturbation < 1)) {
            throw new IllegalArgumentException("the perturbation must be at least 0 and below 1, not " + perturbation);
        }
        FactorPlan plan = expected.placement.imagine(threads, gpus, options);
        TaskGraph believed = plan.graph().perturbed(perturbation, 1);
        return predict(
                plan,
                Schedule.simulate(
                                believed,
                                plan.graph(),
                                plan.machine(),
                                plan.platform().policy())
                        .makespan());
    }

    private Prediction predict(FactorPlan plan, double seconds) {
        TaskGraph graph = plan.graph();
        return new Prediction(
                seconds,
                graph.totalSeconds(),
                graph.criticalPath(),
                graph.lowerBound(plan.machine()),
                expected.budget.heapBytes(plan.machine().workers()));
    }

    Factorizer expected() {
        return expected;
    }
}
