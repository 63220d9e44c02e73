package dev.arak.solver.qr;

import dev.arak.kernels.Complex;
import dev.arak.kernels.EntrySink;
import dev.arak.kernels.qr.QrWorkspace;
import dev.arak.kernels.qr.Reflectors;
import dev.arak.kernels.qr.Trapezoid;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.scheduler.IntList;
import dev.arak.scheduler.Runner;
import dev.arak.solver.column.ColumnInverse;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.symbolic.Permutations;
import dev.arak.solver.vectors.Results;
import dev.arak.solver.vectors.Vector;
import java.util.List;
import java.util.Objects;

/** A = Q·R on the columns that were found independent. The others count as absent. Thread-safe. */
public final class QrFactor {
    private final List<Front> fronts;
    private final int rows;
    private final int columns;
    private final boolean complex;

    /** @param slots for each of its rows, the row of A whose place in a vector it takes */
    @SuppressWarnings("ArrayRecordComponent")
    record Front(int[] slots, Reflectors q, Trapezoid r) {}

    QrFactor(List<Front> fronts, int rows, int columns, boolean complex) {
        this.fronts = fronts;
        this.rows = rows;
        this.columns = columns;
        this.complex = complex;
    }

    /** The independent columns, in the order of their elimination. */
    public int[] order() {
        IntList order = new IntList();
        for (Front front : fronts) {
            for (int lead : front.r().leads) {
                order.add(front.r().columns[lead]);
            }
        }
        return order.toArray();
    }

    /** Overwrites a vector with its product with Qᴴ, or else with Q. */
    public Vector reflect(Vector c, boolean adjoint) {
        QrWorkspace work = workspace();
        for (int step = 0; step < fronts.size(); step++) {
            Front front = fronts.get(adjoint ? step : fronts.size() - 1 - step);
            front.q().apply(adjoint, front.slots(), c.re, c.im, work);
        }
        return c;
    }

    /** R⁻¹·c, for the entries of c that stand for R's rows. */
    public Vector solve(Vector c) {
        QrWorkspace work = workspace();
        Vector x = Vector.zeros(columns, complex, c.loops);
        for (int index = fronts.size() - 1; index >= 0; index--) {
            Front front = fronts.get(index);
            front.r().solve(front.slots(), c.re, c.im, x.re, x.im, work);
        }
        return x;
    }

    /** R⁻ᴴ·g in the entries that stand for R's rows, and zeros. It overwrites g. */
    public Vector solveAdjoint(Vector g) {
        QrWorkspace work = workspace();
        Vector h = Vector.zeros(rows, complex, g.loops);
        for (Front front : fronts) {
            front.r().solveAdjoint(front.slots(), g.re, g.im, h.re, h.im, work);
        }
        return h;
    }

    /** Overwrites the entries of c that stand for R's rows with those of h. */
    public Vector replaceUpper(Vector c, Vector h) {
        for (Front front : fronts) {
            for (int k = 0; k < front.r().leads.length; k++) {
                c.re[front.slots()[k]] = h.re[front.slots()[k]];
                if (complex) {
                    c.im[front.slots()[k]] = h.im[front.slots()[k]];
                }
            }
        }
        return c;
    }

    /** (AᴴA)⁻¹ on the pattern of R, numbered by {@link #order()}, if all columns are independent. Rᴴ is a Cholesky factor. */
    public ColumnInverse inverse() {
        int[] position = Permutations.inverse(order());
        long entries = fronts.stream().mapToLong(front -> front.r().entries()).sum();
        Heap.admit(entries * (complex ? 80 : 48), "the covariance");
        SparseMatrix.Builder lower = SparseMatrix.builder(columns, columns);
        EntrySink sink = Results.sink(lower, complex);
        double[] pivots = new double[columns];
        Complex[] diagonal = new Complex[1];
        fronts.forEach(front -> front.r().visit((row, column, re, im) -> {
            if (row == column) {
                diagonal[0] = new Complex(re, im);
                pivots[position[row]] = re * re + im * im;
            } else {
                Complex entry = new Complex(re, im).over(diagonal[0]);
                sink.accept(position[column], position[row], entry.re(), -entry.im());
            }
        }));
        SparseStorage l = SparseStorage.of(lower.build());
        return ColumnInverse.ofHermitian(
                l.columnStarts(),
                l.rowIndices(),
                l.real(),
                Objects.requireNonNullElse(l.imaginary(), new double[0]),
                pivots);
    }

    private QrWorkspace workspace() {
        Runner.checkCancelled();
        return new QrWorkspace(complex, false);
    }
}
