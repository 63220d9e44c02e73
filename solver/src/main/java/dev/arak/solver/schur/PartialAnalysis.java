package dev.arak.solver.schur;

import dev.arak.Engine;
import dev.arak.Method;
import dev.arak.Options;
import dev.arak.Precision;
import dev.arak.Prediction;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.analysis.AnalyzedMatrix;
import dev.arak.solver.driver.Instance;
import dev.arak.solver.engine.InternalOptions;
import dev.arak.solver.engine.Predictions;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.memory.Reservation;
import dev.arak.solver.supernodal.SupernodalSymbolic;

/** The plan for eliminating all unknowns but a border. Thread-safe. */
public final class PartialAnalysis {
    public final AnalyzedMatrix interior;
    private final Border border;
    private final Options options;
    private final boolean general;
    private final boolean complex;
    private final SupernodalSymbolic symbolic;

    public PartialAnalysis(SparseMatrix a, int[] keptUnknowns, Options given) {
        Problem.requireSquare(a);
        if (given.precision() != Precision.DOUBLE || given.lowRank() > 0) {
            throw new IllegalArgumentException(
                    "a Schur complement cannot be refined, and so needs double precision and full rank");
        }
        if (given.engine() == Engine.COLUMN || given.regularizes()) {
            throw new IllegalArgumentException("a Schur complement cannot be made "
                    + (given.regularizes() ? "with regularization" : "by the column engine"));
        }
        InternalOptions.of(given).cluster().refuse("a Schur complement");
        border = new Border(keptUnknowns, a.rows());
        // The symmetry is that of the whole matrix, which A₁₁ alone might overstate.
        general = Problem.of(a, given.method(), given).isGeneral();
        complex = a.isComplex();
        options = given.toBuilder()
                .method(general ? Method.LU : given.method())
                .cpuOnly()
                .offloadAll(false)
                .build();
        Heap.admit((long) border.size() * border.size() * Double.BYTES, "the Schur complement");
        interior = AnalyzedMatrix.of(border.decoupled(whole(a)), border, Settings.of(options));
        symbolic = (SupernodalSymbolic) interior.symbolic;
    }

    private SparseMatrix whole(SparseMatrix a) {
        if (a.rows() != border.order() || a.columns() != border.order()) {
            throw new IllegalArgumentException("the matrix is " + a.rows() + " by " + a.columns()
                    + ", and the analyzed one has the order " + border.order());
        }
        return border.padded(
                Problem.of(a, general ? Method.LU : Method.LDLT, options).matrix());
    }

    public Reduction factorize(SparseMatrix a) {
        SparseMatrix whole = whole(a);
        long bytes = (long) border.size() * border.size() * Double.BYTES * (whole.isComplex() ? 2 : 1);
        Reservation.requireWithin(2 * bytes, interior.settings.memoryLimit(), "the Schur complement");
        Heap.admitArray(bytes, "the Schur complement");
        PartialFactorization partial = new PartialFactorization(border, whole);
        Instance factor = Instance.of(
                interior, border.decoupled(whole), (same, attempt) -> symbolic.factorize(attempt, partial::fill));
        try {
            factor.improving(made -> {
                made.requireFaithful();
                made.requireNonsingular();
                return made;
            });
            Heap.admitArray(bytes, "the Schur complement");
            return new Reduction(whole, border, factor, partial, options.tolerance());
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
    public Prediction prediction() {
        Prediction factor = interior.prediction();
        long copies = 2L * border.size() * border.size() * Double.BYTES * (complex ? 2 : 1);
        return Predictions.withHeap(factor, factor.heapBytes() + copies);
    }
}
