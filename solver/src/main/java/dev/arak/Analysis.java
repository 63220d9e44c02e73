package dev.arak;

import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.io.OutputFile;
import dev.arak.solver.analysis.AnalyzedMatrix;
import dev.arak.solver.analysis.EngineKind;
import dev.arak.solver.driver.Baseline;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.io.StoredFile;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.symbolic.Density;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * The plan for factorizing any matrix with one pattern, and what that is predicted to cost. It never changes, and is
 * safe to use from many threads. Each factor depends on the analysis and on its own values alone. The memory of the last
 * factorization that was closed is kept for the next one.
 */
public final class Analysis {
    private static final int MOST_GPUS = 64;

    final AnalyzedMatrix analyzed;
    private final Baseline baseline;
    private final Settings settings;

    Analysis(AnalyzedMatrix analyzed) {
        this(new Baseline(analyzed), analyzed.settings);
    }

    private Analysis(Baseline baseline, Settings settings) {
        analyzed = baseline.analysis;
        this.baseline = baseline;
        this.settings = settings;
    }

    /** The same options on an analysis that later values have called for. */
    Analysis revised(AnalyzedMatrix other) {
        return new Analysis(new Baseline(other), settings);
    }

    /**
     * Factorizes a matrix that has the analyzed pattern. It starts from the scaling and the pivots of the analyzed values. Close the
     * result, so that the next call can use its memory.
     *
     * @throws IllegalArgumentException if the pattern differs, or the values lack the symmetry that the method needs
     * @throws SingularMatrixException if the matrix is singular, or with the default options nearly so
     * @throws NotPositiveDefiniteException if {@link Method#CHOLESKY} was asked for and breaks down
     * @throws InsufficientMemoryException if the factor does not fit the heap
     */
    public Factorization factorize(SparseMatrix a) {
        return new Factorization(this, Heap.guard(() -> baseline.factorize(a, settings)));
    }

    /** Returns the number of unknowns. */
    public int order() {
        return analyzed.matrix.rows();
    }

    /** Returns the method that the analyzed values call for, to which the predictions refer; never {@code AUTO}. */
    public Method method() {
        return analyzed.problem.method();
    }

    /** Returns the engine that does the work; never {@link Engine#AUTO}. */
    public Engine engine() {
        return analyzed.engine == EngineKind.COLUMN ? Engine.COLUMN : Engine.SUPERNODAL;
    }

    /**
     * Returns this analysis for factorizations at another {@linkplain Options.Builder#pivotThreshold pivot threshold}. It
     * takes no time, and the two share their plan and their memory.
     */
    public Analysis withPivotThreshold(double threshold) {
        return new Analysis(baseline, settings.with(options().toBuilder().pivotThreshold(threshold)));
    }

    /** Returns the ordering that was used; never {@code AUTO}. */
    public Ordering ordering() {
        return analyzed.symbolic.outline().ordering();
    }

    /** Returns the unknowns in the order of their elimination, as {@link Options.Builder#permutation} takes them. */
    public int[] permutation() {
        return analyzed.symbolic.outline().columnOrder().clone();
    }

    /** Returns the entries of L, with the diagonal and without the zeros that panels are padded with. */
    public long factorNonzeros() {
        return analyzed.symbolic.outline().nonzeros();
    }

    /**
     * Returns the sum of the squares of L's column counts. That is the operation count of a real Cholesky or LDLᵀ
     * factorization; LU takes twice as many, and complex numbers four times.
     */
    public double flops() {
        return analyzed.symbolic.outline().flops();
    }

    /** Returns what a factorization is predicted to take with the options that were given. It only guesses at delayed pivots; {@link Factorization#prediction()} knows them. */
    public Prediction prediction() {
        return Heap.guard(analyzed::prediction);
    }

    /** Returns the heap that each rank needs, of which {@link Prediction#heapBytes()} is the largest. Without the module {@code arak-mpi} there is one rank. */
    public long[] heapBytesByRank() {
        return Heap.guard(analyzed::heapBytesByRank);
    }

    /** Keeps, for later processes, what this one has learned of the machine's pace. */
    void savePace() {
        settings.cpu().savePace();
    }

    /** Returns the tasks of that factorization, as the simulation places them. */
    List<TracedTask> predictedTrace() {
        return Heap.guard(analyzed.symbolic::predictedTrace);
    }

    /**
     * Returns a picture of L: for each cell of a grid laid over it, column after column, the share of the cell's positions
     * that the factor stores.
     *
     * @param cells the grid's side, at most the order
     */
    double[] factorDensity(int cells) {
        Density grid = new Density(order(), cells);
        analyzed.symbolic.cover(grid, 0);
        return grid.shares();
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
        return Heap.guard(() -> analyzed.simulate(threads, gpus, perturbation));
    }

    /** Returns the options that this analysis and its factorizations follow. */
    public Options options() {
        return settings.options();
    }

    /**
     * Writes the plan, with the analyzed matrix and the options that shaped it, for {@link Arak#loadAnalysis(Path)}.
     *
     * <p>The file is written whole or not at all, and with gzip if its name ends in {@code .gz}.
     */
    public void save(Path file) throws IOException {
        OutputFile.write(file, this::save);
    }

    /** Writes the same bytes to a stream, which is flushed and left open. */
    public void save(OutputStream out) throws IOException {
        StoredFile.write(analyzed, options(), out);
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "Analysis[order=%d, method=%s, ordering=%s, factorNonzeros=%d, flops=%.3g]",
                order(),
                method(),
                ordering(),
                factorNonzeros(),
                flops());
    }
}
