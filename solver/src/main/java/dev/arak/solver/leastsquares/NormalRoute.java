package dev.arak.solver.leastsquares;

import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.scheduler.IntList;
import dev.arak.scheduler.Runner;
import dev.arak.solver.driver.Instance;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.supernodal.plan.Step;
import dev.arak.solver.symbolic.Patterns;
import dev.arak.solver.vectors.Vector;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The normal equations, which are the quickest and square the condition number. A tiny pivot is replaced by a huge one, and that
 * leaves its column out.
 */
@SuppressWarnings("ArrayRecordComponent")
record NormalRoute(Rectangle t, Instance factor, int[] dependent) implements Route {
    static final double LEAST_PIVOT = 1e-7;
    static final double HUGE = 1e100;

    static NormalRoute of(Rectangle t, Instance factor, Loops loops) {
        if (factor.perturbedPivots() == 0) {
            return new NormalRoute(t, factor, new int[0]);
        }
        Vector x = Route.inverse(factor, Basis.random(t.columns(), t.isComplex(), loops, new SplittableRandom(0)));
        return new NormalRoute(
                t,
                factor,
                IntStream.range(0, t.columns())
                        .filter(j -> x.abs(j) < 1 / Math.sqrt(HUGE))
                        .toArray());
    }

    @Override
    public Step solve(@Nullable Vector f, @Nullable Vector g) {
        Vector side = f == null ? Objects.requireNonNull(g).scale(-1) : t.adjointTimes(f);
        Vector x = attainable(Route.inverse(factor, f == null || g == null ? side : Route.minus(side, g)));
        return new Step(x, () -> f == null ? t.times(x).scale(-1) : Route.minus(f, t.times(x)));
    }

    @Override
    public Vector attainable(Vector g) {
        IntStream.of(dependent).forEach(g::clear);
        return g;
    }

    @Override
    public void close() {
        factor.close();
    }

    /** The lower triangle of TᴴT, with its whole diagonal. Its pattern depends on T's alone. */
    static SparseMatrix gram(Rectangle t) {
        SparseStorage a = SparseStorage.of(t.matrix());
        SparseMatrix byRows = t.adjoint();
        int order = t.columns();
        int[] starts = new int[order + 1];
        IntList found = new IntList();
        int[] seenIn = new int[order];
        // Each row's entries before the present column have been used up.
        int[] next = Patterns.columnStarts(byRows).clone();
        for (int column = 0; column < order; column++) {
            Runner.checkCancelled();
            found.add(column);
            for (int entry = a.columnStarts()[column]; entry < a.columnStarts()[column + 1]; entry++) {
                int via = a.rowIndices()[entry];
                for (int other = ++next[via], end = byRows.columnStart(via + 1); other < end; other++) {
                    int row = byRows.rowIndex(other);
                    if (seenIn[row] != column + 1) {
                        seenIn[row] = column + 1;
                        found.add(row);
                    }
                }
            }
            Heap.admit(32L * (found.size() - starts[column]), "the normal equations");
            starts[column + 1] = found.size();
            found.sort(starts[column], found.size());
        }
        SparseStorage gram = new SparseStorage(
                order,
                t.isComplex() ? Symmetry.HERMITIAN : Symmetry.SYMMETRIC,
                starts,
                found.toArray(),
                new double[found.size()],
                t.isComplex() ? new double[found.size()] : null);
        fill(gram, t);
        return gram.adopt();
    }

    private static void fill(SparseStorage gram, Rectangle t) {
        SparseMatrix a = t.matrix();
        SparseMatrix byRows = t.adjoint();
        double[] real = gram.real();
        double[] imaginary = gram.imaginary();
        int[] place = new int[a.columns()];
        int[] next = Patterns.columnStarts(byRows).clone();
        for (int column = 0; column < a.columns(); column++) {
            Runner.checkCancelled();
            for (int at = gram.columnStarts()[column]; at < gram.columnStarts()[column + 1]; at++) {
                place[gram.rowIndices()[at]] = at;
            }
            for (int entry = a.columnStart(column); entry < a.columnStart(column + 1); entry++) {
                int via = a.rowIndex(entry);
                double re = a.real(entry);
                double im = a.imaginary(entry);
                for (int other = next[via]++, end = byRows.columnStart(via + 1); other < end; other++) {
                    int at = place[byRows.rowIndex(other)];
                    real[at] += byRows.real(other) * re;
                    if (imaginary != null) {
                        real[at] -= byRows.imaginary(other) * im;
                        imaginary[at] += byRows.real(other) * im + byRows.imaginary(other) * re;
                    }
                }
            }
            if (imaginary != null) {
                imaginary[place[column]] = 0;
            }
        }
    }
}
