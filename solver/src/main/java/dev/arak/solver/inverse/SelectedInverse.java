package dev.arak.solver.inverse;

import dev.arak.InaccurateSolutionException;
import dev.arak.Transpose;
import dev.arak.kernels.Complex;
import dev.arak.kernels.factor.Sweep;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.DenseStorage;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.matrix.internal.Limits;
import dev.arak.solver.driver.AuxiliaryFactor;
import dev.arak.solver.driver.Baseline;
import dev.arak.solver.driver.CheckedFactor;
import dev.arak.solver.driver.Instance;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Refusals;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.TriangularForm;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.symbolic.Permutations;
import java.util.stream.IntStream;

/** Entries of A⁻¹: by inverting the factor's panels, or those of an {@link AuxiliaryFactor} that has room for them, or by solves if that is cheaper. */
public final class SelectedInverse {
    /** A checked solve takes as long as a factorization's operations, this many for each entry of L. */
    private static final int OPERATIONS_PER_SOLVED_ENTRY = 16;

    /** The columns at which Z·A is held against the identity's diagonal. */
    private static final int TESTED_COLUMNS = 2000;

    /** An inverse whose test misses by more rounding errors than this is made again with larger pivots. */
    private static final double GOOD = 300;

    private static final double STRICT_THRESHOLD = 0.5;

    private final CheckedFactor factor;
    private final Settings settings;
    private final SparseMatrix a;
    private final SparseStorage result;

    private SelectedInverse(CheckedFactor factor, SparseMatrix positions) {
        this.factor = factor;
        settings = factor.settings;
        a = factor.problem.matrix();
        boolean mirrors = positions.symmetry() != Symmetry.GENERAL && a.symmetry() != Symmetry.GENERAL;
        SparseStorage wanted = SparseStorage.of(mirrors ? positions : positions.expanded());
        int count = wanted.rowIndices().length;
        Heap.admit(2L * Double.BYTES * count, "the inverse");
        result = new SparseStorage(
                a.rows(),
                mirrors ? a.symmetry() : Symmetry.GENERAL,
                wanted.columnStarts(),
                wanted.rowIndices(),
                new double[count],
                a.isComplex() ? new double[count] : null);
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
        try {
            return inverse.result.seal();
        } catch (IllegalArgumentException notFinite) {
            throw Refusals.overflow("the inverse");
        }
    }

    private void fill() {
        int[] columns = IntStream.range(0, a.rows())
                .filter(column -> result.columnStarts()[column] < result.columnStarts()[column + 1])
                .toArray();
        Outline outline = factor.analysis.symbolic.outline();
        double bySolves = (double) OPERATIONS_PER_SOLVED_ENTRY * columns.length * outline.nonzeros();
        if (bySolves <= outline.flops()) {
            solveFor(columns);
            return;
        }
        settings.cluster().refuse("a selected inverse of more columns than solves can give");
        double error = factor.isExact() && factor.problem.isExact() ? invert(factor.numeric) : Double.NaN;
        if (error <= GOOD * factor.problem.type().epsilon()) {
            return;
        }
        SparseMatrix roomy = withRoom();
        Baseline auxiliary = AuxiliaryFactor.analyze(factor, roomy);
        if (bySolves <= auxiliary.analysis.symbolic.outline().flops()) {
            solveFor(columns);
            return;
        }
        Settings exact = auxiliary.analysis.settings;
        error = Double.isNaN(error) ? invert(auxiliary, exact) : error;
        if (!(error <= GOOD * Math.ulp(1.0))) {
            error = invert(auxiliary, exact.with(exact.options().toBuilder().pivotThreshold(STRICT_THRESHOLD)));
        }
        if (!(error <= Math.sqrt(Math.ulp(1.0)))) {
            throw new InaccurateSolutionException(
                    "the inverse times the matrix misses the identity by " + (float) error + " of its terms", error);
        }
    }

    /** The matrix with zeros opposite the wanted positions. */
    private SparseMatrix withRoom() {
        SparseMatrix.Builder zeros = a.symmetry() == Symmetry.GENERAL
                ? SparseMatrix.builder(a.rows(), a.rows())
                : SparseMatrix.builder(a.rows(), Symmetry.SYMMETRIC);
        forEachWanted((row, column, entry) -> {
            boolean mirrors = a.symmetry() == Symmetry.GENERAL || column > row;
            zeros.add(mirrors ? column : row, mirrors ? row : column, 0);
        });
        SparseStorage room = SparseStorage.of(zeros.build());
        return a.plus(
                1,
                new SparseStorage(
                                a.rows(),
                                a.symmetry(),
                                room.columnStarts(),
                                room.rowIndices(),
                                room.real(),
                                a.isComplex() ? room.real() : null)
                        .adopt());
    }

    private double invert(Baseline auxiliary, Settings exact) {
        try (Instance second = auxiliary.factorize(auxiliary.analysis.matrix, exact)) {
            return second.whileOpen(made -> invert(made.numeric));
        }
    }

    /** Returns the error that the test finds, or NaN if this factor has no place for some entry. */
    private double invert(NumericFactor numeric) {
        TriangularForm triangles = numeric.triangles().orElse(null);
        boolean[] covered = {triangles != null};
        forEachWanted(
                (row, column, entry) -> covered[0] = covered[0] && triangles != null && triangles.inverts(row, column));
        if (triangles == null || !covered[0]) {
            return Double.NaN;
        }
        Scaling scaling = numeric.scaling();
        try (TriangularForm.Inverse scaled = triangles.invert(settings)) {
            Entries z = (row, column) ->
                    scaled.entry(row, column).times(scaling.columns()[row]).times(scaling.rows()[column]);
            for (int column : scaled.equations()) {
                for (int entry = result.columnStarts()[column]; entry < result.columnStarts()[column + 1]; entry++) {
                    int row = result.rowIndices()[entry];
                    set(row, column, entry, z.at(row, column));
                }
            }
            return test(z, numeric.problem().matrix().expanded());
        }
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

    private void solveFor(int[] columns) {
        for (int from = 0; from < columns.length; from += Sweep.WIDEST) {
            int count = Math.min(Sweep.WIDEST, columns.length - from);
            Heap.admitArray((long) Double.BYTES * a.rows() * count, "the inverse");
            DenseStorage units =
                    new DenseStorage(a.rows(), count, new double[Limits.denseLength(a.rows(), count)], null);
            for (int k = 0; k < count; k++) {
                units.real()[k * a.rows() + columns[from + k]] = 1;
            }
            DenseMatrix x = factor.solver.solve(units.seal(), Transpose.NONE).x();
            for (int k = 0; k < count; k++) {
                int column = columns[from + k];
                for (int entry = result.columnStarts()[column]; entry < result.columnStarts()[column + 1]; entry++) {
                    int row = result.rowIndices()[entry];
                    set(row, column, entry, new Complex(x.real(row, k), x.imaginary(row, k)));
                }
            }
        }
    }

    private void set(int row, int column, int entry, Complex value) {
        result.real()[entry] = value.re();
        if (result.imaginary() != null) {
            result.imaginary()[entry] = row == column && a.symmetry() == Symmetry.HERMITIAN ? 0 : value.im();
        }
    }

    private interface Visitor {
        void visit(int row, int column, int entry);
    }

    private void forEachWanted(Visitor visitor) {
        for (int column = 0; column < a.rows(); column++) {
            for (int entry = result.columnStarts()[column]; entry < result.columnStarts()[column + 1]; entry++) {
                visitor.visit(result.rowIndices()[entry], column, entry);
            }
        }
    }
}
