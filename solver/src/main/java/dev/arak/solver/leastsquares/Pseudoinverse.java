package dev.arak.solver.leastsquares;

import dev.arak.InaccurateSolutionException;
import dev.arak.kernels.factor.EntrySink;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.DenseStorage;
import dev.arak.scheduler.Runner;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Results;
import dev.arak.solver.vectors.Vector;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A⁺ for any matrix. T is A or Aᴴ, whichever is tall. Its null space is found first and kept out of every vector, and the
 * rest is refinement on r + T·x = f and Tᴴ·r = g (Björck), which gives a least-squares solution with g = 0, and a shortest one with f = 0. Thread-safe.
 */
public final class Pseudoinverse implements AutoCloseable {
    private static final double EPSILON = Math.ulp(1.0);

    /** Rounding blinds the normal equations to singular values below this share of the largest. */
    private static final double NORMAL_BLIND = 1e-7;

    /** A route serves if the least singular value is this many times what it is blind to. */
    private static final double CLEAR = 10;

    private static final int MOST_STEPS = 60;
    private static final double TOLERANCE = 1e-13;

    private final int rows;
    private final int columns;
    private final boolean complex;
    private final boolean wide;

    /** A power of two, by which the matrix was multiplied. */
    private final double scale;

    private final double norm;
    private final Loops loops;
    private final Rectangle t;
    private final Route route;
    private final Basis nullSpace;

    /** What counts as zero need not be zero, and leaves this much of a residual. */
    private final double dropped;

    /** Factorizes a stand-in, and finds the rank.
     *
     * @param rankTolerance the share of ‖A‖ up to which a singular value counts as zero, or 0 for the default */
    public Pseudoinverse(SparseMatrix a, double damping, double rankTolerance, Analyses analyses) {
        if (!(damping >= 0 && Double.isFinite(damping))) {
            throw new IllegalArgumentException("the damping must be finite and not negative, not " + damping);
        }
        if (!(rankTolerance >= 0 && rankTolerance < 1)) {
            throw new IllegalArgumentException(
                    "the rank tolerance must be at least 0 and below 1, not " + rankTolerance);
        }
        rows = a.rows();
        columns = a.columns();
        complex = a.isComplex();
        loops = analyses.loops();
        Heap.admit(128L * a.storedEntries() + 64L * rows + 64L * columns, "the least-squares problem");
        double largest = Math.max(
                damping,
                IntStream.range(0, a.storedEntries())
                        .mapToDouble(entry -> Scaling.magnitude(a, entry))
                        .max()
                        .orElse(0));
        scale = largest == 0 ? 1 : Math.scalb(1.0, -Math.max(-1000, Math.getExponent(largest)));
        Rectangle whole =
                Rectangle.of(Rectangle.map(damping > 0 ? damped(a.expanded(), damping) : a.expanded(), scale, 1));
        wide = whole.rows() < whole.columns();
        t = wide ? whole.flipped() : whole;
        norm = Math.max(1, t.norm());
        double least = Math.max(100, t.rows()) * EPSILON * norm;
        double tolerance = rankTolerance > 0 ? Math.max(rankTolerance, 100 * EPSILON) * norm : least;
        Choice choice = choose(tolerance, analyses);
        route = choice.route;
        nullSpace = choice.nullSpace;
        dropped =
                nullSpace.vectors.stream().mapToDouble(x -> t.times(x).norm2()).sum();
    }

    /** [A; damping·I] */
    private static SparseMatrix damped(SparseMatrix a, double damping) {
        SparseMatrix.Builder builder = SparseMatrix.builder(Math.addExact(a.rows(), a.columns()), a.columns());
        EntrySink sink = Results.sink(builder, a.isComplex());
        for (int column = 0; column < a.columns(); column++) {
            for (int entry = a.columnStart(column); entry < a.columnStart(column + 1); entry++) {
                sink.accept(a.rowIndex(entry), column, a.real(entry), a.imaginary(entry));
            }
            sink.accept(a.rows() + column, column, damping, 0);
        }
        return builder.build();
    }

    private record Choice(Route route, Basis nullSpace) {}

    private Choice choose(double tolerance, Analyses analyses) {
        boolean hermitian = t.rows() == t.columns()
                && t.matrix().compacted().symmetry() == (complex ? Symmetry.HERMITIAN : Symmetry.SYMMETRIC);
        if (hermitian || !StandIns.hasDenseRow(t)) {
            Route quick = hermitian
                    ? new Route.Shifted(t, tolerance, analyses::factorize)
                    : new Route.Normal(t, Math.max(tolerance, NORMAL_BLIND * norm), analyses::factorize);
            try {
                NullSearch search = NullSearch.of(quick, tolerance, loops);
                if (hermitian || search.least() > CLEAR * quick.blind) {
                    return new Choice(quick, search.basis());
                }
            } catch (Throwable failure) {
                quick.close();
                throw failure;
            }
            quick.close();
        }
        NullSearch search;
        try (Route sharp = new Route.Augmented(t, tolerance, tolerance, analyses::factorize)) {
            search = NullSearch.of(sharp, tolerance, loops);
        }
        double alpha = Math.min(norm, search.least());
        return new Choice(
                new Route.Augmented(
                        t,
                        alpha,
                        search.basis().size() == 0
                                ? 0
                                : Math.min(alpha / (CLEAR * CLEAR), Math.max(tolerance, 1e-6 * alpha)),
                        analyses::factorize),
                search.basis());
    }

    public int rank() {
        return t.columns() - nullSpace.size();
    }

    /** Of a Hermitian matrix with no damping. The shift has made the zero ones positive. */
    public Optional<Integer> negativeEigenvalues() {
        return route instanceof Route.Shifted
                ? Optional.of(
                        route.factor.whileOpen(made -> made.numeric.product().negative()))
                : Optional.empty();
    }

    public DenseMatrix solve(DenseMatrix b) {
        if (b.rows() != rows) {
            throw new IllegalArgumentException("the right-hand side has " + b.rows() + " rows, and the matrix " + rows);
        }
        boolean planes = complex || b.isComplex();
        DenseStorage x = Results.room(columns, b.columns(), planes);
        List<Column> sides = Column.of(DenseStorage.of(b), 0, b.columns(), 1);
        for (int column = 0; column < sides.size() && rank() > 0; column++) {
            Vector side = sides.get(column).read(planes, loops).range(0, wide ? rows : t.rows());
            double size = Column.unitFor(side.normInf());
            Vector found = byPlanes(
                    side.scale(1 / size),
                    own -> wide
                            ? refine(zeros(t.rows()), nullSpace.remove(own)).r()
                            : refine(own, zeros(t.columns())).x());
            Column.of(x, column, column + 1, 1).get(0).write(found.scale(size).scale(scale));
        }
        return Results.sealed(x);
    }

    /** A real matrix takes the two parts of a complex vector in turn. */
    private Vector byPlanes(Vector b, UnaryOperator<Vector> solver) {
        return complex || !b.isComplex()
                ? solver.apply(b)
                : new Vector(
                        solver.apply(Vector.real(b.re, loops)).re, solver.apply(Vector.real(b.im, loops)).re, loops);
    }

    private Vector zeros(int length) {
        return Vector.zeros(length, complex, loops);
    }

    /** Until the corrections stop shrinking. */
    private Route.Step refine(Vector f, Vector g) {
        Heap.admit(16L * Double.BYTES * t.rows() * (complex ? 2 : 1), "the solve");
        Vector r = f.zeros();
        Vector x = g.zeros();
        double last = Double.POSITIVE_INFINITY;
        for (int step = 0; ; step++) {
            Runner.checkCancelled();
            Vector first = Route.minus(Route.minus(f.copy(), r), t.times(x));
            Vector second = nullSpace.remove(Route.minus(g.copy(), t.adjointTimes(r)));
            double error = Math.max(
                    share(first.norm2(), f.norm2() + norm * x.norm2() + r.norm2()),
                    share(second.norm2(), g.norm2() + norm * (r.norm2() + f.norm2())));
            Route.Step correction =
                    route.solve(List.of(first), List.of(second), nullSpace).get(0);
            double change = (wide ? correction.r() : nullSpace.remove(correction.x())).norm2();
            boolean done = change <= EPSILON * (wide ? r : x).norm2() || (step > 1 && change > last / 2);
            if (done && error <= Math.max(TOLERANCE, 2 * dropped / norm)) {
                return new Route.Step(r, x);
            }
            if (step == MOST_STEPS || !Double.isFinite(change)) {
                throw new InaccurateSolutionException(
                        "the least-squares solution stalled at an error of " + (float) error
                                + "; a singular value may be too near the rank tolerance",
                        error);
            }
            r.add(correction.r());
            x.add(nullSpace.remove(correction.x()));
            last = change;
        }
    }

    private static double share(double part, double whole) {
        return part == 0 ? 0 : part / whole;
    }

    /** An orthonormal basis. That of a wide matrix comes from random vectors, less their parts in T's range. */
    public DenseMatrix nullSpace() {
        route.factor.requireOpen();
        DenseStorage result = Results.room(columns, columns - rank(), complex);
        Basis basis = wide ? new Basis() : nullSpace;
        SplittableRandom random = new SplittableRandom(1);
        while (basis.size() < result.columns()) {
            Vector x = Basis.random(columns, complex, loops, random);
            for (int pass = 0; pass < 2 && rank() > 0; pass++) {
                x = refine(basis.remove(x), zeros(t.columns())).r();
            }
            basis.add(x);
        }
        List<Column> targets = Column.of(result, 0, result.columns(), 1);
        IntStream.range(0, targets.size()).forEach(k -> targets.get(k).write(basis.vectors.get(k)));
        return Results.sealed(result);
    }

    @Override
    public void close() {
        route.close();
    }
}
