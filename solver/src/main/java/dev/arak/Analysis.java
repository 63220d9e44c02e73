package dev.arak;

import dev.arak.matrix.OutputFile;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.driver.Analyzed;
import dev.arak.solver.driver.EngineKind;
import dev.arak.solver.io.StoredFile;
import dev.arak.solver.symbolic.Density;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * The plan for factorizing any matrix with one pattern, and what that is predicted to cost. It is safe to use from many
 * threads. It
 * keeps the memory of the last factorization that was closed, for the next one, and remembers if Cholesky has broken
 * down (see {@link Method#AUTO}).
 */
public final class Analysis {
    private static final int MOST_GPUS = 64;
    private static final int MOST_CELLS = 4096;

    final Analyzed analyzed;
    private final Options options;

    Analysis(Analyzed analyzed, Options options) {
        this.analyzed = analyzed;
        this.options = options;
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
        return new Factorization(this, SolverException.translating(() -> analyzed.factorize(a)));
    }

    /** Returns the number of unknowns. */
    public int order() {
        return analyzed.pattern.rows();
    }

    /** Returns the method that the analyzed values call for, to which the predictions refer; never {@code AUTO}. */
    public Method method() {
        return Method.valueOf(analyzed.plan().method.name());
    }

    /** Returns the engine that does the work; never {@link Engine#AUTO}. */
    public Engine engine() {
        return analyzed.plan().engine == EngineKind.COLUMN ? Engine.COLUMN : Engine.SUPERNODAL;
    }

    /**
     * Returns this analysis for factorizations at another {@linkplain Options.Builder#pivotThreshold pivot threshold}. It
     * takes no time, and the two share their plan and their memory.
     */
    public Analysis withPivotThreshold(double threshold) {
        Options changed = options.toBuilder().pivotThreshold(threshold).build();
        return new Analysis(analyzed.withThreshold(threshold), changed);
    }

    /** Returns the ordering that was used; never {@code AUTO}. */
    public Ordering ordering() {
        return Ordering.valueOf(analyzed.symbolic().outline().ordering().name());
    }

    /** Returns the unknowns in the order of their elimination, as {@link Options.Builder#permutation} takes them. */
    public int[] permutation() {
        return analyzed.symbolic().outline().columnOrder().clone();
    }

    /** Returns the entries of L, with the diagonal and without the zeros that panels are padded with. */
    public long factorNonzeros() {
        return analyzed.symbolic().outline().nonzeros();
    }

    /**
     * Returns the sum of the squares of L's column counts. That is the operation count of a real Cholesky or LDLᵀ
     * factorization; LU takes twice as many, and complex numbers four times.
     */
    public double flops() {
        return analyzed.symbolic().outline().flops();
    }

    /** Returns what a factorization is predicted to take with the options that were given. After one, this counts the pivots that it delayed. */
    public Prediction prediction() {
        return Prediction.of(SolverException.translating(analyzed.plan()::forecast));
    }

    /** Returns the heap that each rank needs, of which {@link Prediction#heapBytes()} is the largest. Without the module {@code arak-mpi} there is one rank. */
    public long[] heapBytesByRank() {
        return SolverException.translating(analyzed.plan()::heapBytesByRank);
    }

    /** Returns the tasks of that factorization, as the simulation places them. */
    public List<TracedTask> predictedTrace() {
        return TracedTask.of(SolverException.translating(analyzed.symbolic()::predictedTrace));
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
        Density grid = new Density(order(), cells);
        analyzed.symbolic().cover(grid, 0);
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
        return Prediction.of(SolverException.translating(() -> analyzed.plan().simulate(threads, gpus, perturbation)));
    }

    /** Returns the options that this analysis and its factorizations follow. */
    public Options options() {
        return options;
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
        StoredFile.write(analyzed, out);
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
