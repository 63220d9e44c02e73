package dev.arak.solver.update;

import dev.arak.Determinant;
import dev.arak.SingularMatrixException;
import dev.arak.Solution;
import dev.arak.kernels.Complex;
import dev.arak.kernels.EntrySink;
import dev.arak.kernels.PivotProduct;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.solver.driver.CheckedFactor;
import dev.arak.solver.driver.Instance;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.machine.Log;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.refine.LowRankChange;
import dev.arak.solver.refine.OuterProduct;
import dev.arak.solver.vectors.Results;
import dev.arak.solver.vectors.SparseVector;
import dev.arak.solver.vectors.Vector;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A + U·Vᴴ, as the factor of A and the vectors of each rank. All changes so far are in one {@link Capacitance}, so that a
 * later one can mend what an earlier one nearly broke. Immutable.
 */
public final class Woodbury {
    /** A pivot of C that is this small beside its terms has cancelled. */
    private static final double CANCELLED = 1e-10;

    /** From here on, cancellation is reason to look for dependent terms. */
    private static final double SUSPECT = 1e-4;

    /** Triplets, and the matrices that they become. */
    private static final int BYTES_PER_ENTRY = 64;

    private final Instance instance;
    private final int values;
    private final SparseMatrix base;
    private final Capacitance capacitance;
    private final LowRankChange change;

    /** The first change of a factorization's present values. */
    public static Woodbury of(Instance instance, SparseMatrix u, SparseMatrix v) {
        return instance.improving(
                factor -> new Woodbury(instance, instance.matrix(), factor, extended(Capacitance.NONE, factor, u, v)));
    }

    private Woodbury(Instance instance, SparseMatrix base, CheckedFactor factor, Capacitance capacitance) {
        this.instance = instance;
        this.base = base;
        this.capacitance = capacitance;
        values = instance.valuesTaken();
        change = new LowRankChange(factor.problem.matrix(), capacitance.products());
    }

    public Woodbury plus(SparseMatrix u, SparseMatrix v) {
        return instance.improving(factor -> {
            requireCurrent();
            return new Woodbury(instance, base, factor, extended(capacitance, factor, u, v));
        });
    }

    private static Capacitance extended(
            Capacitance earlier, CheckedFactor factor, SparseMatrix left, SparseMatrix right) {
        int order = factor.problem.matrix().rows();
        if (left.rows() != order || right.rows() != order || left.columns() != right.columns()) {
            throw new IllegalArgumentException(
                    "U is " + left.rows() + " by " + left.columns() + " and V " + right.rows() + " by "
                            + right.columns() + ", but they need " + order + " rows and equally many columns");
        }
        SparseMatrix u = left.expanded();
        SparseMatrix v = right.expanded();
        Capacitance all = earlier.plus(Term.of(
                factor,
                IntStream.range(0, u.columns())
                        .mapToObj(k -> new OuterProduct(new SparseVector(u, k), new SparseVector(v, k)))
                        .toList()));
        Optional<Term> culprit = culprit(all, factor.settings);
        if (culprit.isPresent() || all.cancelled(SUSPECT).isPresent()) {
            List<OuterProduct> fewer = Redundancy.removed(all.products(), order);
            if (fewer.size() < all.terms.size()) {
                Log.debug("fall-back: a change of rank %d for %d dependent terms", fewer.size(), all.terms.size());
                all = Capacitance.NONE.plus(Term.of(factor, fewer));
                culprit = culprit(all, factor.settings);
            }
        }
        if (culprit.isPresent()) {
            throw new SingularMatrixException(
                    "the change makes the matrix singular, or too nearly so for the old factor to tell",
                    largest(culprit.get().w()));
        }
        return all;
    }

    /** The term with which C is singular, or may be. */
    private static Optional<Term> culprit(Capacitance c, Settings settings) {
        return c.cancelled(Math.max(CANCELLED, 100 * settings.options().tolerance()))
                .or(() -> settings.refusesSingular() ? c.doubtful() : Optional.empty());
    }

    static int largest(Vector x) {
        return IntStream.range(0, x.re.length)
                .reduce((one, other) -> x.abs(other) > x.abs(one) ? other : one)
                .orElseThrow();
    }

    /** Forms the sum. The outer products come in batches of about its size so far, since dense ones all have the same places. */
    public SparseMatrix matrix() {
        int order = base.rows();
        List<OuterProduct> products = capacitance.products();
        SparseMatrix sum = SparseMatrix.builder(order, order).build();
        for (int from = 0, to = 0; from < products.size(); from = to) {
            long entries = 0;
            while (to < products.size() && entries <= (long) sum.storedEntries() + order) {
                entries += products.get(to++).entries();
            }
            long held = Math.min(
                    entries + sum.storedEntries() + base.storedEntries(), Long.MAX_VALUE / 4 / BYTES_PER_ENTRY);
            Heap.admit(BYTES_PER_ENTRY * held, "the changed matrix");
            SparseMatrix.Builder batch = SparseMatrix.builder(order, order);
            EntrySink sink = Results.sink(batch, change.isComplex());
            products.subList(from, to).forEach(product -> product.visit(sink));
            sum = sum.plus(1, batch.build());
        }
        return (base.symmetry() == Symmetry.SKEW_SYMMETRIC ? base.expanded() : base).plus(1, sum.compacted());
    }

    private void requireCurrent() {
        if (instance.valuesTaken() != values) {
            throw new IllegalStateException("the factorization has had new values since this change was made");
        }
    }

    public Solution solve(DenseMatrix b) {
        return instance.improving(factor -> {
            requireCurrent();
            Correction correction = new Correction(
                    factor.numeric, capacitance, factor.numeric.scaling().columns());
            return factor.solver.solveCorrected(change, b, correction::apply);
        });
    }

    /** det(A + U·Vᴴ) = det A · det C */
    public Optional<Determinant> determinant() {
        return instance.improving(factor -> {
            requireCurrent();
            PivotProduct c = capacitance.determinant();
            return factor.determinant().map(a -> {
                Complex phase = new Complex(a.phaseReal(), a.phaseImaginary()).times(c.phase());
                double abs = phase.abs();
                return new Determinant(
                        a.logAbs() + c.logAbs(), phase.re() / abs, phase.im() == 0 ? 0 : phase.im() / abs);
            });
        });
    }
}
