package dev.arak.solver.schur;

import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.driver.Analyzed;
import dev.arak.solver.driver.HeldFactor;
import dev.arak.solver.driver.Plan;
import dev.arak.solver.engine.Forecast;
import dev.arak.solver.engine.Numerics;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.machine.Resources;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.memory.Reservation;
import dev.arak.solver.supernodal.SupernodalSymbolic;

/** The plan for eliminating all unknowns but a border. Thread-safe. */
public final class PartialAnalysis {
    public final Analyzed interior;
    private final Border border;
    private final Numerics numerics;
    private final boolean general;
    private final boolean complex;
    private final SupernodalSymbolic symbolic;

    public PartialAnalysis(SparseMatrix a, int[] keptUnknowns, Numerics given, Resources resources) {
        Problem.requireSquare(a);
        if (given.isSingle() || given.lowRank() > 0) {
            throw new IllegalArgumentException(
                    "a Schur complement cannot be refined, and so needs double precision and full rank");
        }
        if (given.engine() == Numerics.Engine.COLUMN || given.regularization() != null) {
            throw new IllegalArgumentException("a Schur complement cannot be made "
                    + (given.regularization() != null ? "with regularization" : "by the column engine"));
        }
        resources.cluster().refuse("a Schur complement");
        border = new Border(keptUnknowns, a.rows());
        // The symmetry is that of the whole matrix, which A₁₁ alone might overstate.
        general = Problem.of(a, given.method(), given).isGeneral();
        complex = a.isComplex();
        numerics = general ? given.with(Numerics.Method.LU) : given;
        Heap.admit((long) border.size() * border.size() * Double.BYTES, "the Schur complement");
        Settings settings = Settings.of(numerics, resources.withoutDevices());
        SparseMatrix decoupled = border.decoupled(whole(a));
        interior = new Analyzed(Plan.of(decoupled, false, border, settings), settings);
        symbolic = (SupernodalSymbolic) interior.symbolic();
    }

    private SparseMatrix whole(SparseMatrix a) {
        if (a.rows() != border.order() || a.columns() != border.order()) {
            throw new IllegalArgumentException("the matrix is " + a.rows() + " by " + a.columns()
                    + ", and the analyzed one has the order " + border.order());
        }
        return border.padded(Problem.of(a, general ? Numerics.Method.LU : Numerics.Method.LDLT, numerics)
                .matrix());
    }

    public Reduction factorize(SparseMatrix a) {
        SparseMatrix whole = whole(a);
        long bytes = (long) border.size() * border.size() * Double.BYTES * (whole.isComplex() ? 2 : 1);
        Reservation.requireWithin(2 * bytes, interior.settings.resources().memoryLimit(), "the Schur complement");
        Heap.admitArray(bytes, "the Schur complement");
        PartialFactorization partial = new PartialFactorization(border, whole);
        HeldFactor factor =
                interior.factorize(border.decoupled(whole), attempt -> symbolic.factorize(attempt, partial::fill));
        try {
            factor.requireFaithful();
            Heap.admitArray(bytes, "the Schur complement");
            return new Reduction(whole, border, factor, partial, numerics.tolerance());
        } catch (Throwable failure) {
            factor.close();
            throw failure;
        }
    }

    /** Those of the interior's columns. */
    public double flops() {
        double kept = border.size();
        return symbolic.outline().flops() - kept * (kept + 1) * (2 * kept + 1) / 6;
    }

    /** The times are those of factorizing S too, and the heap has room for two copies of it. */
    public Forecast forecast() {
        Forecast factor = interior.plan().forecast();
        long copies = 2L * border.size() * border.size() * Double.BYTES * (complex ? 2 : 1);
        return factor.withHeap(factor.heapBytes() + copies);
    }
}
