package dev.arak.solver.leastsquares;

import dev.arak.kernels.Complex;
import dev.arak.kernels.qr.QrFront;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.solver.column.ColumnInverse;
import dev.arak.solver.engine.Refusals;
import dev.arak.solver.machine.Log;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.qr.QrFactor;
import dev.arak.solver.symbolic.Permutations;
import dev.arak.solver.vectors.Vector;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Entries of (TᴴT)⁻¹ for a tall T of full rank, in the caller's units: from the selected inverse of a factor, or by solves. */
final class Covariance {
    /** Up to so many columns come from refined solves, which are exact to rounding. */
    private static final int FEW_COLUMNS = 32;

    /** So many are solved for in any case, and a selected inverse counts only if it comes this near to them. */
    private static final int TESTED_COLUMNS = 4;

    private static final double AGREEMENT = 1e-9;

    private final Decomposition fit;
    private final Refiner refiner;
    private final SparseStorage result;
    private final Loops loops;

    private Covariance(Decomposition fit, Refiner refiner, SparseMatrix positions, Loops loops) {
        this.fit = fit;
        this.refiner = refiner;
        this.loops = loops;
        SparseStorage wanted = SparseStorage.of(positions);
        boolean complex = fit.t().isComplex();
        int count = positions.storedEntries();
        Heap.admit(2L * Double.BYTES * count, "the covariance");
        result = new SparseStorage(
                positions.rows(),
                positions.symmetry() == Symmetry.GENERAL
                        ? Symmetry.GENERAL
                        : complex ? Symmetry.HERMITIAN : Symmetry.SYMMETRIC,
                wanted.columnStarts(),
                wanted.rowIndices(),
                new double[count],
                complex ? new double[count] : null);
    }

    static SparseMatrix at(Decomposition fit, Refiner refiner, SparseMatrix positions, Analyses analyses) {
        Covariance covariance = new Covariance(fit, refiner, positions, analyses.settings.loops());
        int[] columns = IntStream.range(0, positions.columns())
                .filter(column -> positions.columnStart(column) < positions.columnStart(column + 1))
                .toArray();
        BitSet done = columns.length <= FEW_COLUMNS || RankRevealer.hasDenseRow(fit.t())
                ? new BitSet()
                : covariance.invert(columns, analyses);
        IntStream.of(columns).filter(column -> !done.get(column)).forEach(covariance::solveFor);
        try {
            return covariance.result.seal();
        } catch (IllegalArgumentException notFinite) {
            throw Refusals.overflow("the covariance");
        }
    }

    /** Returns the columns for which R's pattern has every entry; none if the recurrences have lost too many digits. */
    private BitSet invert(int[] columns, Analyses analyses) {
        Rectangle t = fit.t();
        QrFactor factor = fit.route() instanceof QrRoute own
                ? own.factor()
                : analyses.planQr(t, () -> NormalRoute.gram(t)).factorize(t.adjoint(), new QrFront.Rule(0, false));
        int[] order = factor.order();
        BitSet done = new BitSet();
        if (order.length < t.columns()) {
            return done;
        }
        int[] position = Permutations.inverse(order);
        ColumnInverse inverse = factor.inverse();
        for (int k = 0; k < TESTED_COLUMNS; k++) {
            int column = order[(int) ((long) k * order.length / TESTED_COLUMNS)];
            if (!(Math.abs(inverse.entry(position[column], position[column]).re() / solved(column).re[column] - 1)
                    < AGREEMENT)) {
                Log.debug("covariance: by solves, since the selected inverse has lost digits");
                return done;
            }
        }
        for (int column : columns) {
            if (entries(column)
                    .allMatch(entry -> inverse.covers(position[result.rowIndices()[entry]], position[column]))) {
                entries(column)
                        .forEach(entry -> set(
                                entry, column, inverse.entry(position[result.rowIndices()[entry]], position[column])));
                done.set(column);
            }
        }
        return done;
    }

    private void solveFor(int column) {
        Vector z = solved(column);
        entries(column).forEach(entry -> set(entry, column, z.column.get(result.rowIndices()[entry])));
    }

    /** With f = 0 and g = −e, x is (TᴴT)⁻¹·e. */
    private Vector solved(int column) {
        Vector g = Vector.zeros(fit.t().columns(), fit.t().isComplex(), loops);
        g.re[column] = -1;
        return refiner.solve(null, g).checked().x();
    }

    private IntStream entries(int column) {
        return IntStream.range(result.columnStarts()[column], result.columnStarts()[column + 1]);
    }

    private void set(int entry, int column, Complex scaled) {
        int row = result.rowIndices()[entry];
        Complex value = scaled.times(fit.units()[row]).times(fit.units()[column]);
        result.real()[entry] = value.re();
        if (result.imaginary() != null) {
            result.imaginary()[entry] = row == column ? 0 : value.im();
        }
    }
}
