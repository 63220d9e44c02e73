package dev.arak.solver.inverse;

import dev.arak.Transpose;
import dev.arak.kernels.Complex;
import dev.arak.kernels.factor.Sweep;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.DenseStorage;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.matrix.internal.Limits;
import dev.arak.solver.driver.Solver;
import dev.arak.solver.engine.Refusals;
import dev.arak.solver.memory.Heap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** The positions at which the inverse is wanted, and the values so far. All are zero at first. */
final class WantedEntries {
    private final SparseStorage result;
    private final boolean hermitian;
    private final int order;

    interface Visitor {
        void visit(int row, int column, int entry);
    }

    interface Test {
        boolean holds(int row, int column);
    }

    WantedEntries(SparseMatrix a, SparseMatrix positions) {
        order = a.rows();
        hermitian = a.symmetry() == Symmetry.HERMITIAN;
        boolean mirrors = positions.symmetry() != Symmetry.GENERAL && a.symmetry() != Symmetry.GENERAL;
        SparseStorage wanted = SparseStorage.of(mirrors ? positions : positions.expanded());
        int count = wanted.rowIndices().length;
        Heap.admit(2L * Double.BYTES * count, "the inverse");
        result = new SparseStorage(
                order,
                mirrors ? a.symmetry() : Symmetry.GENERAL,
                wanted.columnStarts(),
                wanted.rowIndices(),
                new double[count],
                a.isComplex() ? new double[count] : null);
    }

    int count() {
        return result.rowIndices().length;
    }

    /** The columns that have an entry. */
    int[] columns() {
        return IntStream.range(0, order)
                .filter(column -> result.columnStarts()[column] < result.columnStarts()[column + 1])
                .toArray();
    }

    void forEach(Visitor visitor) {
        for (int column = 0; column < order; column++) {
            forEachIn(column, visitor);
        }
    }

    void forEachIn(int column, Visitor visitor) {
        for (int entry = result.columnStarts()[column]; entry < result.columnStarts()[column + 1]; entry++) {
            visitor.visit(result.rowIndices()[entry], column, entry);
        }
    }

    BitSet where(Test test) {
        BitSet entries = new BitSet();
        forEach((row, column, entry) -> entries.set(entry, test.holds(row, column)));
        return entries;
    }

    /** Not a copy, and so not to be kept. */
    SparseStorage pattern() {
        return result;
    }

    double modulus(int entry) {
        return Math.hypot(result.real()[entry], result.imaginary() == null ? 0 : result.imaginary()[entry]);
    }

    void set(int row, int column, int entry, Complex value) {
        result.real()[entry] = value.re();
        if (result.imaginary() != null) {
            result.imaginary()[entry] = row == column && hermitian ? 0 : value.im();
        }
    }

    /** Fills whole columns by checked solves. */
    void solveColumns(Solver solver, int[] columns) {
        for (int from = 0; from < columns.length; from += Sweep.WIDEST) {
            int[] some = Arrays.copyOfRange(columns, from, Math.min(columns.length, from + Sweep.WIDEST));
            DenseMatrix x = solver.solve(units(some), Transpose.NONE).x();
            for (int k = 0; k < some.length; k++) {
                int side = k;
                forEachIn(
                        some[k],
                        (row, column, entry) ->
                                set(row, column, entry, new Complex(x.real(row, side), x.imaginary(row, side))));
            }
        }
    }

    private DenseMatrix units(int[] columns) {
        Heap.admitArray((long) Double.BYTES * order * columns.length, "the inverse");
        double[] units = new double[Limits.denseLength(order, columns.length)];
        for (int k = 0; k < columns.length; k++) {
            units[k * order + columns[k]] = 1;
        }
        return new DenseStorage(order, columns.length, units, null).seal();
    }

    SparseMatrix sealed() {
        try {
            return result.seal();
        } catch (IllegalArgumentException notFinite) {
            throw Refusals.overflow("the inverse");
        }
    }
}
