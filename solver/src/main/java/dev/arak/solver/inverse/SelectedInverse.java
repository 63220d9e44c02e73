package dev.arak.solver.inverse;

import dev.arak.InaccurateSolutionException;
import dev.arak.kernels.Complex;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.scheduler.IntList;
import dev.arak.solver.analysis.AnalyzedMatrix;
import dev.arak.solver.analysis.EngineKind;
import dev.arak.solver.driver.AuxiliaryFactor;
import dev.arak.solver.driver.Baseline;
import dev.arak.solver.driver.CheckedFactor;
import dev.arak.solver.driver.Instance;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.TriangularForm;
import dev.arak.solver.machine.Lazy;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.symbolic.Permutations;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * Entries of A⁻¹: by inverting the factor on its own pattern, with {@link StrayEntries} for the others; by inverting an
 * {@link AuxiliaryFactor} that has room for them all; or by solves. The cheapest way is taken.
 */
public final class SelectedInverse {
    /** A checked solve takes as long as a factorization's operations, this many for each entry of L. */
    private static final int OPERATIONS_PER_SOLVED_ENTRY = 16;

    /** The columns at which Z·A is held against the identity's diagonal. */
    private static final int TESTED_COLUMNS = 2000;

    /** An inverse whose test misses by more rounding errors than this is made again with larger pivots. */
    private static final double GOOD = 300;

    private static final double STRICT_THRESHOLD = 0.5;

    /** A scaled entry below this has lost most of its digits. */
    private static final double NOISE = 1e-12;

    /** An analysis takes as long as so many operations on paths, for each entry of its matrix. */
    private static final int PATH_OPERATIONS_PER_ANALYZED_ENTRY = 200;

    /** For each operation on a path, panels are factorized and inverted for so many of a factorization's operations. */
    private static final int OPERATIONS_PER_PATH_OPERATION = 128;

    private final CheckedFactor factor;
    private final Settings settings;
    private final SparseMatrix a;
    private final WantedEntries wanted;
    private final int[] columns;

    /** The wanted entries below the diagonal blocks, which stay zero. */
    private final BitSet vanishing;

    private final Lazy<Baseline> roomy = new Lazy<>(this::planWithRoom);

    private SelectedInverse(CheckedFactor factor, SparseMatrix positions) {
        this.factor = factor;
        settings = factor.settings;
        a = factor.problem.matrix();
        wanted = new WantedEntries(a, positions);
        columns = wanted.columns();
        vanishing = factor.numeric
                .triangles()
                .map(triangles -> wanted.where(triangles::vanishes))
                .orElseGet(BitSet::new);
    }

    public static SparseMatrix diagonal(CheckedFactor factor) {
        return at(factor, identity(factor.problem.matrix().rows()));
    }

    /** On the diagonal and the stored positions of A + Aᵀ. */
    public static SparseMatrix onPattern(CheckedFactor factor, SparseMatrix a) {
        SparseMatrix.Builder lower = SparseMatrix.builder(a.rows(), Symmetry.SYMMETRIC);
        for (int column = 0; column < a.columns(); column++) {
            lower.add(column, column, 0);
            for (int entry = a.columnStart(column); entry < a.columnStart(column + 1); entry++) {
                lower.add(Math.max(a.rowIndex(entry), column), Math.min(a.rowIndex(entry), column), 0);
            }
        }
        return at(factor, lower.build());
    }

    /** The positions of a diagonal. */
    public static SparseMatrix identity(int order) {
        return new SparseStorage(
                        order,
                        Symmetry.SYMMETRIC,
                        Permutations.identity(order + 1),
                        Permutations.identity(order),
                        new double[order],
                        null)
                .adopt();
    }

    public static SparseMatrix at(CheckedFactor factor, SparseMatrix positions) {
        int order = factor.problem.matrix().rows();
        if (positions.rows() != order || positions.columns() != order) {
            throw new IllegalArgumentException("the positions are those of a " + positions.rows() + " by "
                    + positions.columns() + " matrix, and the factor has the order " + order);
        }
        factor.requireNonsingular();
        SelectedInverse inverse = new SelectedInverse(factor, positions);
        inverse.fill();
        return inverse.wanted.sealed();
    }

    private void fill() {
        if (solvesBeat(factor.analysis)) {
            wanted.solveColumns(factor.solver, columns);
            return;
        }
        settings.cluster().refuse("a selected inverse of more columns than solves can give");
        // Couplings carry each block's rounding errors into the others, so blocks are inverted in double precision.
        boolean rough = factor.problem.type().single() && factor.analysis.engine == EngineKind.BLOCKS;
        boolean exact = factor.isExact() && factor.problem.isExact() && !rough;
        double error = exact ? invert(factor) : Double.NaN;
        if (isGood(error, factor.problem.type().epsilon())) {
            solveForDoubtful();
            return;
        }
        boolean lacksRoom = exact && Double.isNaN(error);
        if (!lacksRoom && factor.analysis.engine != EngineKind.SUPERNODAL) {
            error = improve(error, AuxiliaryFactor.alike(factor));
        }
        if (Double.isNaN(error) || factor.analysis.engine == EngineKind.SUPERNODAL) {
            if (solvesBeat(roomy.get().analysis)) {
                wanted.solveColumns(factor.solver, columns);
                return;
            }
            error = improve(error, roomy.get());
        }
        if (!(error <= Math.sqrt(Math.ulp(1.0)))) {
            throw new InaccurateSolutionException(
                    "the inverse times the matrix misses the identity by " + (float) error + " of its terms", error);
        }
        solveForDoubtful();
    }

    /** An entry that is noise in the factor's units may be large in the caller's if those are far apart. The diagonal tells which unknowns have such. */
    private void solveForDoubtful() {
        Scaling scaling = factor.numeric.scaling();
        if (factor.problem.form().pivots() && scaling.isWild()) {
            IntList doubtful = new IntList();
            wanted.forEach((row, column, entry) -> {
                if (row == column
                        && !vanishing.get(entry)
                        && wanted.modulus(entry) / scaling.rows()[row] / scaling.columns()[row] < NOISE) {
                    doubtful.add(column);
                }
            });
            wanted.solveColumns(factor.solver, doubtful.toArray());
        }
    }

    private boolean solvesBeat(AnalyzedMatrix inverted) {
        return (double) OPERATIONS_PER_SOLVED_ENTRY
                        * columns.length
                        * factor.analysis.symbolic.outline().nonzeros()
                <= inverted.symbolic.outline().flops();
    }

    private static boolean isGood(double error, double epsilon) {
        return error <= GOOD * epsilon;
    }

    /** Inverts a second factor: with the same threshold if there is no inverse yet, and with a strict one if it is not good. */
    private double improve(double error, Baseline auxiliary) {
        Settings exact = auxiliary.analysis.settings;
        double first = Double.isNaN(error) ? invert(auxiliary, exact) : error;
        return Double.isNaN(first) || isGood(first, Math.ulp(1.0))
                ? first
                : invert(auxiliary, exact.with(exact.options().toBuilder().pivotThreshold(STRICT_THRESHOLD)));
    }

    /** For the matrix with zeros opposite the wanted positions. */
    private Baseline planWithRoom() {
        SparseMatrix.Builder zeros = a.symmetry() == Symmetry.GENERAL
                ? SparseMatrix.builder(a.rows(), a.rows())
                : SparseMatrix.builder(a.rows(), Symmetry.SYMMETRIC);
        wanted.forEach((row, column, entry) -> {
            boolean mirrors = a.symmetry() == Symmetry.GENERAL || column > row;
            if (!vanishing.get(entry)) {
                zeros.add(mirrors ? column : row, mirrors ? row : column, 0);
            }
        });
        SparseStorage room = SparseStorage.of(zeros.build());
        return AuxiliaryFactor.inPanels(
                factor,
                a.plus(
                        1,
                        new SparseStorage(
                                        a.rows(),
                                        a.symmetry(),
                                        room.columnStarts(),
                                        room.rowIndices(),
                                        room.real(),
                                        a.isComplex() ? room.real() : null)
                                .adopt()));
    }

    private double invert(Baseline auxiliary, Settings exact) {
        try (Instance second = auxiliary.factorize(auxiliary.analysis.matrix, exact)) {
            return second.whileOpen(this::invert);
        }
    }

    /** Returns the error that the test finds, or NaN if too many entries are off this factor's pattern. */
    private double invert(CheckedFactor inverted) {
        TriangularForm triangles = inverted.numeric.triangles().orElseThrow();
        BitSet strays =
                wanted.where((row, column) -> !triangles.vanishes(row, column) && !triangles.inverts(row, column));
        strays.andNot(vanishing);
        if (!strays.isEmpty() && !find(strays, inverted, triangles)) {
            return Double.NaN;
        }
        Scaling scaling = inverted.numeric.scaling();
        try (TriangularForm.Inverse scaled = triangles.invert(settings)) {
            Entries z = (row, column) -> triangles.vanishes(row, column)
                    ? Complex.ZERO
                    : scaled.entry(row, column).times(scaling.columns()[row]).times(scaling.rows()[column]);
            WantedEntries.Visitor copy = (row, column, entry) -> {
                if (!strays.get(entry) && !vanishing.get(entry)) {
                    wanted.set(row, column, entry, z.at(row, column));
                }
            };
            IntStream.of(scaled.equations()).forEach(column -> wanted.forEachIn(column, copy));
            return test(z, inverted.problem.matrix().expanded());
        }
    }

    /**
     * What paths cost shows only on the way. So they go on until they have cost as much as an analysis with room for the
     * strays, and then as much as the factor that it plans. One factor in panels has too long paths to begin.
     */
    private boolean find(BitSet strays, CheckedFactor inverted, TriangularForm triangles) {
        Outline outline = inverted.analysis.symbolic.outline();
        long bytes = PathSums.bytes(a, outline);
        long free = PATH_OPERATIONS_PER_ANALYZED_ENTRY * ((long) a.storedEntries() + strays.cardinality());
        return inverted.analysis.engine != EngineKind.SUPERNODAL
                && bytes <= settings.memoryLimit()
                && Heap.has(bytes)
                && new StrayEntries(inverted.numeric, triangles, outline, wanted, strays)
                        .find(work -> work <= free
                                || (double) work * OPERATIONS_PER_PATH_OPERATION
                                        <= roomy.get()
                                                .analysis
                                                .symbolic
                                                .outline()
                                                .flops());
    }

    private interface Entries {
        Complex at(int row, int column);
    }

    /** Σᵢ Z(j, i)·A(i, j) = 1 uses only entries on the pattern, and those depend on all above them in the tree. */
    private static double test(Entries z, SparseMatrix a) {
        double worst = 0;
        for (int column = 0; column < a.columns(); column += 1 + a.columns() / TESTED_COLUMNS) {
            Complex sum = Complex.ONE;
            double size = 1;
            for (int entry = a.columnStart(column); entry < a.columnStart(column + 1); entry++) {
                Complex term = z.at(column, a.rowIndex(entry)).times(new Complex(a.real(entry), a.imaginary(entry)));
                sum = sum.minus(term);
                size += term.abs();
            }
            worst = Math.max(worst, sum.abs() / size);
        }
        return Double.isNaN(worst) ? Double.POSITIVE_INFINITY : worst;
    }
}
