package dev.arak.solver.leastsquares;

import dev.arak.Inertia;
import dev.arak.LeastSquaresFit;
import dev.arak.Prediction;
import dev.arak.SingularMatrixException;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.DenseStorage;
import dev.arak.solver.analysis.Timekeeper;
import dev.arak.solver.engine.Predictions;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.machine.Lazy;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Results;
import dev.arak.solver.vectors.Vector;
import java.util.BitSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * A⁺ for any matrix. T is A or Aᴴ, whichever is tall, with the damping below it and its columns scaled to about one length. A solution
 * is refined on T's independent columns, and made the shortest in the caller's units by taking out the null space. Thread-safe.
 */
public final class Pseudoinverse implements AutoCloseable {
    /** A solution that taking out the null space has shrunk so many times is corrected, in up to so many passes. */
    private static final double CANCELLED = 100;

    private static final int MOST_PASSES = 4;

    /** A correction to a solution that has passed its check may be mere noise, and needs few digits. */
    private static final double CORRECTION_ERROR = 1e-8;

    private final Rectangle a;
    private final double damping;
    private final boolean wide;
    private final Analyses analyses;
    private final Loops loops;
    private final Decomposition found;
    private final Refiner refiner;

    /** T's, in the caller's units. */
    private final Lazy<Subspace> nullSpace;

    /** A wide matrix as it stands, for what only its columns can tell. */
    private final Lazy<Pseudoinverse> byColumns;

    private OptionalInt negatives = OptionalInt.empty();
    private volatile boolean closed;

    /** Factorizes, and finds the rank. */
    public static Pseudoinverse of(SparseMatrix a, double damping, Analyses analyses) {
        admit(a);
        return new Pseudoinverse(Rectangle.of(a.expanded()), damping, a.rows() < a.columns(), analyses);
    }

    private static long admit(SparseMatrix a) {
        long bytes = (a.isComplex() ? 2 : 1) * (64L * a.storedEntries() + 120L * a.rows() + 120L * a.columns());
        Heap.admit(bytes / 2, "the least-squares problem");
        return bytes;
    }

    private Pseudoinverse(Rectangle a, double damping, boolean wide, Analyses analyses) {
        this.a = a;
        this.damping = damping;
        this.wide = wide;
        this.analyses = analyses;
        loops = analyses.settings.loops();
        found = decompose();

        refiner = new Refiner(found);
        nullSpace = new Lazy<>(() -> found.nullSpace().get().scaled(found.units(), true));
        byColumns = new Lazy<>(() -> new Pseudoinverse(a, damping, false, analyses));
    }

    private static Rectangle tall(Rectangle a, double damping, boolean wide) {
        Rectangle t = wide ? a.flipped() : a;
        return damping > 0 ? t.damped(damping) : t;
    }

    /** What QR would take, or with a dense row the augmented system. */
    public static Prediction predict(SparseMatrix a, double damping, Analyses analyses) {
        long beside = admit(a);
        Rectangle whole = tall(Rectangle.of(a.expanded()), damping, a.rows() < a.columns());
        double[] ones = Rectangle.ones(whole.rows());
        Rectangle t = whole.scaled(ones, whole.columnUnits(ones));
        Rectangle core = new Singletons(t, new BitSet()).core;
        if (RankRevealer.hasDenseRow(core)) {
            Prediction one = analyses.analyze(
                            Analyses.Use.AUGMENTED, AugmentedRoute.matrix(t, Math.ulp(1.0), Math.ulp(1.0)))
                    .analysis
                    .prediction();
            return Predictions.withHeap(one, one.heapBytes() + beside);
        }
        SparseMatrix gram = NormalRoute.gram(core);
        return Timekeeper.ofQr(
                analyses.planQr(core, () -> gram).prediction(beside + 100L * gram.storedEntries()),
                analyses.settings.cpu());
    }

    private Decomposition decompose() {
        Rectangle whole = tall(a, damping, wide);
        if (whole.rows() == whole.columns()
                && Problem.hermitianIfReal(whole.matrix().compacted()).symmetry()
                        == (whole.isComplex() ? Symmetry.HERMITIAN : Symmetry.SYMMETRIC)) {
            SparseMatrix lower = whole.matrix().compacted();
            double[] units = Scaling.none(lower).equilibrated(lower).rows();
            Optional<Decomposition> quick = new RankRevealer(whole.scaled(units, units), units, analyses)
                    .hermitian(whole, count -> negatives = OptionalInt.of(count));
            if (quick.isPresent()) {
                return quick.get();
            }
        }
        return RowWeights.decompose(whole, wide ? a.columns() : a.rows(), analyses);
    }

    /** With damping, a wide matrix has as many independent columns as the identity below it. */
    public int rank() {
        return wide && damping > 0 ? a.columns() : found.rank();
    }

    /** Of a Hermitian matrix with no damping. */
    public Optional<Inertia> inertia() {
        requireOpen();
        int rank = rank();
        return negatives.stream()
                .map(count -> Math.min(count, rank))
                .mapToObj(negative -> new Inertia(rank - negative, negative, a.columns() - rank))
                .findAny();
    }

    public LeastSquaresFit fit(DenseMatrix b) {
        requireOpen();
        if (b.rows() != a.rows()) {
            throw new IllegalArgumentException(
                    "the right-hand side has " + b.rows() + " rows, and the matrix " + a.rows());
        }
        boolean complex = a.isComplex() || b.isComplex();
        DenseStorage x = Results.room(a.columns(), b.columns(), complex);
        DenseStorage residual = Results.room(a.rows(), b.columns(), complex);
        double[] errors = new double[2];
        for (int column = 0; column < b.columns(); column++) {
            Vector side =
                    Column.of(DenseStorage.of(b), column, column + 1, 1).get(0).read(complex, loops);
            // A real matrix takes the two parts of a complex vector in turn.
            for (int part = 0; part < (complex && !a.isComplex() ? 2 : 1); part++) {
                Vector own = a.isComplex() ? side : Vector.real(part == 0 ? side.re : side.im, loops);
                Vector solution = solve(own, errors);
                target(x, column, part).write(solution);
                target(residual, column, part)
                        .write(a.flipped().subtractAdjoint(own, solution, null, new double[a.rows()]));
            }
        }
        return new LeastSquaresFit(Results.sealed(x), Results.sealed(residual), errors[0], errors[1]);
    }

    private static Column target(DenseStorage matrix, int column, int part) {
        Column whole = Column.of(matrix, column, column + 1, 1).get(0);
        return part == 0 ? whole : new Column(whole.im(), whole.im(), whole.offset(), whole.length(), 1);
    }

    /** Raises the backward and the forward error to this solution's, if those are larger. */
    private Vector solve(Vector b, double[] errors) {
        double size = Column.unitFor(b.normInf());
        Vector side = b.copy().scale(1 / size);
        Refiner.Result result;
        Vector x;
        double sensitivity = 2;
        if (wide) {
            result = refiner.solve(null, shortened(side).weigh(found.units(), false))
                    .checked();
            x = result.r().range(0, a.columns());
        } else {
            result = refiner.solve(side.range(0, found.t().rows()), null).checked();
            sensitivity += result.r().normInf() == 0
                    ? 0
                    : found.condition() * result.r().norm2() / result.x().norm2();
            x = shortest(side.range(0, found.t().rows()), result.x());
        }
        double backward = result.error() + Math.ulp(1.0);
        errors[0] = Math.max(errors[0], backward);
        errors[1] = Math.max(errors[1], backward * found.condition() * sensitivity);
        return x.scale(size);
    }

    /** The solution on the independent columns may be far longer than the shortest, which then needs its lost digits back. */
    private Vector shortest(Vector side, Vector basic) {
        double before = basic.weigh(found.units(), false).normInf();
        Vector x = shortened(basic);
        for (int pass = 0; pass < MOST_PASSES && before > CANCELLED * x.normInf(); pass++) {
            Vector rest = found.t()
                    .flipped()
                    .subtractAdjoint(side, x.copy().weigh(found.units(), true), null, new double[side.re.length]);
            Vector correction =
                    refiner.solve(rest, null).within(CORRECTION_ERROR).x().weigh(found.units(), false);
            before = correction.normInf();
            x = shortened(x.add(correction));
        }
        return x;
    }

    private Vector shortened(Vector x) {
        return found.rank() == found.t().columns() ? x : nullSpace.get().remove(x);
    }

    /** An orthonormal basis. */
    public DenseMatrix nullSpace() {
        requireOpen();
        DenseStorage result = Results.room(a.columns(), a.columns() - rank(), a.isComplex());
        if (result.columns() > 0) {
            (wide ? complement() : nullSpace.get()).write(Column.of(result, 0, result.columns(), 1));
        }
        return Results.sealed(result);
    }

    /** That of T's range: random vectors, less their fits by T. One solve serves each component that still lacks one. */
    private Subspace complement() {
        Components parts = new Components(a);
        int[] missing = new int[parts.count];
        IntStream.of(parts.of).forEach(part -> missing[part]++);
        BitSet dependent = new BitSet();
        IntStream.of(found.nullSpace().get().pivots(false)).forEach(dependent::set);
        IntStream.range(0, a.rows())
                .filter(row -> !dependent.get(row))
                .forEach(
                        row -> missing[parts.of[a.adjoint().rowIndex(a.adjoint().columnStart(row))]]--);
        Subspace space = new Subspace(parts);
        SplittableRandom random = new SplittableRandom(1);
        for (int layer = IntStream.of(missing).max().orElse(0); layer > 0; layer--) {
            Vector x = Basis.random(a.columns(), a.isComplex(), loops, random);
            for (int pass = 0; pass < 2; pass++) {
                x = refiner.solve(space.remove(x), null).checked().r();
            }
            for (int part = 0; part < parts.count; part++) {
                if (missing[part] >= layer) {
                    space.in(part).add(space.in(part).local(x));
                }
            }
        }
        return space;
    }

    /** Ascending. Of several columns that depend on each other, the later ones are named. */
    public int[] dependentColumns() {
        requireOpen();
        return rank() == a.columns()
                ? new int[0]
                : wide
                        ? byColumns.get().dependentColumns()
                        : found.nullSpace().get().pivots(true);
    }

    public SparseMatrix covarianceAt(SparseMatrix positions) {
        requireOpen();
        if (positions.rows() != a.columns() || positions.columns() != a.columns()) {
            throw new IllegalArgumentException("the positions are those of a " + positions.rows() + " by "
                    + positions.columns() + " matrix, and the fit has " + a.columns() + " unknowns");
        }
        if (rank() < a.columns()) {
            int column = dependentColumns()[0];
            throw new SingularMatrixException(
                    "the fit has no covariance, since column " + column
                            + " depends on others; leave the dependent columns out, or use damping",
                    column);
        }
        return wide ? byColumns.get().covarianceAt(positions) : Covariance.at(found, refiner, positions, analyses);
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the factorization is closed");
        }
    }

    @Override
    public void close() {
        closed = true;
        found.route().close();
        if (byColumns.isKnown()) {
            byColumns.get().close();
        }
    }
}
