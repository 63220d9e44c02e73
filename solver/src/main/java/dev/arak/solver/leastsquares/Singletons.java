package dev.arak.solver.leastsquares;

import dev.arak.kernels.Complex;
import dev.arak.matrix.SparseMatrix;
import dev.arak.scheduler.IntList;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.supernodal.plan.Step;
import dev.arak.solver.vectors.Vector;
import java.util.BitSet;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that need no factorization. One with a single entry, outside the rows of earlier such columns, fits that row exactly,
 * which makes T = [U, S; 0, core] with a triangle U. One with no entry there depends on those before it.
 */
final class Singletons {
    /** A smaller entry is left to the factorization, which may find a better pivot. T's columns have about length 1. */
    private static final double LEAST_PIVOT = 1e-3;

    /** One column in so many does not repay a copy of the matrix, and stays in it. */
    private static final int FEW = 100;

    /** The columns that are left, and their matrix, in which the rows of U are blank. */
    final int[] rest;

    final Rectangle core;

    /** Those that are absent or empty. */
    final BitSet dependent;

    private final Rectangle t;

    /** The diagonal of U, as T's columns and entries. */
    private final IntList columns = new IntList();

    private final IntList entries = new IntList();

    Singletons(Rectangle t, BitSet absent) {
        this.t = t;
        SparseMatrix a = t.matrix();
        dependent = (BitSet) absent.clone();
        BitSet gone = (BitSet) absent.clone();
        BitSet fitted = new BitSet();
        int[] counts = new int[t.columns()];
        double[] sums = t.columnSums(Rectangle.ones(t.rows()));
        IntList queue = new IntList();
        for (int column = 0; column < counts.length; column++) {
            counts[column] = sums[column] == 0 ? 0 : a.columnStart(column + 1) - a.columnStart(column);
            if (counts[column] <= 1) {
                queue.add(column);
            }
        }
        for (int at = 0; at < queue.size(); at++) {
            int column = queue.get(at);
            int entry = a.columnStart(column);
            while (counts[column] > 0 && fitted.get(a.rowIndex(entry))) {
                entry++;
            }
            if (gone.get(column) || (counts[column] > 0 && Scaling.magnitude(a, entry) < LEAST_PIVOT)) {
                continue;
            }
            gone.set(column);
            if (counts[column] <= 0) {
                dependent.set(column);
                continue;
            }
            columns.add(column);
            entries.add(entry);
            int row = a.rowIndex(entry);
            fitted.set(row);
            for (int other = t.adjoint().columnStart(row); other < t.adjoint().columnStart(row + 1); other++) {
                if (--counts[t.adjoint().rowIndex(other)] <= 1) {
                    queue.add(t.adjoint().rowIndex(other));
                }
            }
        }
        if (dependent.isEmpty() && (long) FEW * columns.size() < t.columns() && !RankRevealer.hasDenseRow(t)) {
            gone.clear();
        }
        rest = IntStream.range(0, t.columns())
                .filter(column -> !gone.get(column))
                .toArray();
        core = gone.isEmpty() ? t : t.part(rest, fitted);
    }

    /** T's dependent columns, from those of the core. */
    BitSet with(int[] inCore) {
        BitSet all = (BitSet) dependent.clone();
        IntStream.of(inCore).forEach(column -> all.set(rest[column]));
        return all;
    }

    /** The route for T, from one for the core. */
    Route around(Route inner) {
        return rest.length == t.columns()
                ? inner
                : new Route() {
                    @Override
                    public Step solve(@Nullable Vector f, @Nullable Vector g) {
                        return Singletons.this.solve(inner, f, g);
                    }

                    @Override
                    public Vector attainable(Vector g) {
                        dependent.stream().forEach(g::clear);
                        return put(inner.attainable(local(g)), g);
                    }

                    @Override
                    public boolean isStable() {
                        return inner.isStable();
                    }

                    @Override
                    public void close() {
                        inner.close();
                    }
                };
    }

    private Vector local(Vector whole) {
        return new Basis(rest).local(whole);
    }

    private Vector put(Vector local, Vector whole) {
        new Basis(rest).put(local, whole);
        return whole;
    }

    /** r₁ = U⁻ᴴ·g₁; the core solves for f₂ and g₂ − Sᴴ·r₁; and x₁ = U⁻¹·(f₁ − r₁ − S·x₂). */
    private Route.Step solve(Route inner, @Nullable Vector f, @Nullable Vector g) {
        Loops loops = Objects.requireNonNull(f != null ? f : g).loops;
        Complex[] upper = new Complex[columns.size()];
        Complex[] sides = new Complex[columns.size()];
        for (int k = 0; k < upper.length; k++) {
            upper[k] = g == null ? Complex.ZERO : g.column.get(columns.get(k)).over(pivot(k).conjugate());
            for (int entry = rowStart(k); g != null && entry < rowEnd(k); entry++) {
                int column = t.adjoint().rowIndex(entry);
                set(g, column, g.column.get(column).minus(conjugate(entry).times(upper[k])));
            }
            sides[k] = (f == null ? Complex.ZERO : f.column.get(row(k))).minus(upper[k]);
            if (f != null) {
                f.clear(row(k));
            }
        }
        Route.Step step = inner.solve(f, g == null ? null : local(g));
        Vector x = put(step.x(), Vector.zeros(t.columns(), t.isComplex(), loops));
        for (int k = upper.length - 1; k >= 0; k--) {
            Complex sum = sides[k];
            for (int entry = rowStart(k); entry < rowEnd(k); entry++) {
                sum = sum.minus(conjugate(entry)
                        .conjugate()
                        .times(x.column.get(t.adjoint().rowIndex(entry))));
            }
            set(x, columns.get(k), sum.over(pivot(k)));
        }
        return new Route.Step(x, () -> {
            Vector r = step.r().get();
            IntStream.range(0, upper.length).forEach(k -> set(r, row(k), upper[k]));
            return r;
        });
    }

    private int row(int k) {
        return t.matrix().rowIndex(entries.get(k));
    }

    private int rowStart(int k) {
        return t.adjoint().columnStart(row(k));
    }

    private int rowEnd(int k) {
        return t.adjoint().columnStart(row(k) + 1);
    }

    private Complex pivot(int k) {
        return new Complex(t.matrix().real(entries.get(k)), t.matrix().imaginary(entries.get(k)));
    }

    /** An entry of Tᴴ. */
    private Complex conjugate(int entry) {
        return new Complex(t.adjoint().real(entry), t.adjoint().imaginary(entry));
    }

    private static void set(Vector vector, int i, Complex value) {
        vector.re[i] = value.re();
        if (vector.isComplex()) {
            vector.im[i] = value.im();
        }
    }
}
