package dev.arak.solver.sparse;

import dev.arak.InaccurateSolutionException;
import dev.arak.Transpose;
import dev.arak.kernels.factor.Sweep;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.DenseStorage;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.matrix.internal.Limits;
import dev.arak.scheduler.Runner;
import dev.arak.solver.driver.CheckedFactor;
import dev.arak.solver.machine.Lazy;
import dev.arak.solver.machine.Log;
import dev.arak.solver.machine.Operation;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.memory.Spare;
import dev.arak.solver.vectors.Results;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A⁻¹·B for a sparse B, checked. A column that has no sparse solution goes to the dense solver, together with others. */
public final class SparseSolver {
    /** The columns that a thread takes at a time, and whose solutions lie together until all are there. */
    private static final int BATCH = 64;

    /** The operations of a sparse solve, about, for each entry of its right-hand side. */
    private static final int WORK_PER_ENTRY = 32;

    private final CheckedFactor factor;
    private final SparseMatrix b;
    private final Transpose transpose;
    private final boolean complex;

    /** Where each column's solution lies, if it has been found. */
    private final @Nullable SparseColumns[] homes;

    private final int[] firsts;
    private final int[] counts;
    private final double[] growths;

    /** What a factor keeps for sparse solves with A, and for those with Aᵀ. */
    private record Kept(List<Lazy<Optional<SparseSystem>>> systems, List<Spare<SparseRefinement>> refinements) {
        Kept(CheckedFactor factor) {
            this(
                    List.of(
                            new Lazy<>(() -> SparseSystem.of(factor, false)),
                            new Lazy<>(() -> SparseSystem.of(factor, true))),
                    List.of(new Spare<>(), new Spare<>()));
        }
    }

    private SparseSolver(CheckedFactor factor, SparseMatrix b, Transpose transpose) {
        this.factor = factor;
        this.b = b;
        this.transpose = transpose;
        complex = b.isComplex() || factor.problem.type().complex();
        Heap.admit(6L * Integer.BYTES * b.columns(), "the solution");
        homes = new SparseColumns[b.columns()];
        firsts = new int[b.columns()];
        counts = new int[b.columns()];
        growths = new double[b.columns()];
    }

    public static SparseMatrix solve(CheckedFactor factor, SparseMatrix b, Transpose transpose) {
        factor.solver.requireRows(b.rows());
        SparseSolver solver = new SparseSolver(factor, b.expanded(), transpose);
        solver.solveSparsely();
        solver.solveTheRest();
        return solver.assembled();
    }

    private void solveSparsely() {
        Kept kept = factor.derived(Kept.class, unused -> new Kept(factor));
        int side = transpose != Transpose.NONE && factor.problem.isGeneral() ? 1 : 0;
        SparseSystem system = kept.systems.get(side).get().orElse(null);
        if (system == null) {
            return;
        }
        Spare<SparseRefinement> spare = kept.refinements.get(side);
        factor.settings
                .loops()
                .each(
                        Operation.SOLVE,
                        (long) WORK_PER_ENTRY * b.storedEntries(),
                        (b.columns() + BATCH - 1) / BATCH,
                        (from, to) -> {
                            SparseRefinement refinement = spare.take();
                            if (refinement == null || refinement.complex != complex) {
                                refinement = new SparseRefinement(
                                        system,
                                        complex,
                                        factor.settings.options().tolerance());
                            }
                            for (int batch = from; batch < to; batch++) {
                                Runner.checkCancelled();
                                solveBatch(refinement, batch * BATCH, Math.min(BATCH, b.columns() - batch * BATCH));
                            }
                            spare.keep(refinement);
                        });
        // A huge solution needs the dense solver's judgement. This thread asks, since that may take solves.
        for (int column = 0; column < homes.length; column++) {
            if (homes[column] != null && !factor.solver.vouchesFor(growths[column], transpose)) {
                homes[column] = null;
            }
        }
    }

    private void solveBatch(SparseRefinement refinement, int first, int count) {
        SparseColumns home = new SparseColumns(complex);
        int sign = factor.solver.sign(transpose);
        int entries = b.columnStart(first + count) - b.columnStart(first);
        home.reserve(entries);
        for (int column = first; column < first + count; column++) {
            if (refinement.solve(b, column, sign)) {
                firsts[column] = home.size;
                refinement.writeTo(home, sign);
                close(column, home);
                growths[column] = refinement.growth;
            }
        }
    }

    private void close(int column, SparseColumns home) {
        homes[column] = home;
        counts[column] = home.size - firsts[column];
    }

    private void solveTheRest() {
        int[] rest = IntStream.range(0, homes.length)
                .filter(column -> homes[column] == null)
                .toArray();
        Log.debug("sparse solve: %d of %d columns are solved as dense ones", rest.length, homes.length);
        int width = Math.max(1, Math.min(Sweep.WIDEST, Limits.MAX_SIZE / Math.max(1, b.rows())));
        for (int from = 0; from < rest.length; from += width) {
            solveDensely(Arrays.copyOfRange(rest, from, Math.min(rest.length, from + width)));
        }
    }

    private void solveDensely(int[] columns) {
        DenseStorage sides = Results.room(b.rows(), columns.length, b.isComplex());
        double[] imaginary = sides.imaginary();
        for (int k = 0; k < columns.length; k++) {
            for (int entry = b.columnStart(columns[k]); entry < b.columnStart(columns[k] + 1); entry++) {
                sides.real()[k * b.rows() + b.rowIndex(entry)] = b.real(entry);
                if (imaginary != null) {
                    imaginary[k * b.rows() + b.rowIndex(entry)] = b.imaginary(entry);
                }
            }
        }
        DenseMatrix x;
        try {
            x = factor.solver.solve(sides.adopt(), transpose).x();
        } catch (InaccurateSolutionException miss) {
            // Its solution is for these columns alone.
            throw new InaccurateSolutionException(Objects.requireNonNull(miss.getMessage()), miss.backwardError());
        }
        for (int k = 0; k < columns.length; k++) {
            SparseColumns home = new SparseColumns(complex);
            int nonzeros = 0;
            for (int row = 0; row < x.rows(); row++) {
                nonzeros += x.real(row, k) != 0 || x.imaginary(row, k) != 0 ? 1 : 0;
            }
            home.reserve(nonzeros);
            for (int row = 0; row < x.rows(); row++) {
                home.add(row, x.real(row, k), x.imaginary(row, k));
            }
            firsts[columns[k]] = 0;
            close(columns[k], home);
        }
    }

    private SparseMatrix assembled() {
        int entries = Limits.entryCount(IntStream.of(counts).asLongStream().sum(), "the solution");
        Heap.admitArray(SparseColumns.bytes(entries, complex), "the solution");
        int[] starts = new int[counts.length + 1];
        SparseStorage x = new SparseStorage(
                b.rows(),
                Symmetry.GENERAL,
                starts,
                new int[entries],
                new double[entries],
                complex ? new double[entries] : null);
        for (int column = 0; column < counts.length; column++) {
            Objects.requireNonNull(homes[column]).copy(firsts[column], counts[column], x, starts[column]);
            starts[column + 1] = starts[column] + counts[column];
        }
        return x.adopt();
    }
}
