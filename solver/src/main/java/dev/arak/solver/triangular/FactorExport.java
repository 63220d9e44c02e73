package dev.arak.solver.triangular;

import dev.arak.TriangularFactors;
import dev.arak.kernels.Complex;
import dev.arak.kernels.EntrySink;
import dev.arak.kernels.FactorPart;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.driver.AuxiliaryFactor;
import dev.arak.solver.driver.Baseline;
import dev.arak.solver.driver.CheckedFactor;
import dev.arak.solver.driver.Instance;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Refusals;
import dev.arak.solver.machine.Lazy;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.vectors.Results;
import java.util.Optional;
import java.util.function.LongPredicate;

/** Copies a factor out as sparse matrices. */
public final class FactorExport {
    /** Triplets, and the matrix that they become. */
    private static final int BYTES_PER_ENTRY = 48;

    /** Couplings that fill in to no more than so many times the entries of the matrix and its factor are not worth an analysis. */
    private static final int MODEST_FILL = 8;

    private FactorExport() {}

    /** An {@link AuxiliaryFactor} stands in for a compressed factor, for rough blocks, and for couplings that fill in more than it does. */
    public static TriangularFactors of(CheckedFactor factor) {
        factor.settings.cluster().refuse("taking the factors as matrices");
        SparseMatrix a = factor.problem.matrix();
        long entries = 2 * factor.analysis.symbolic.outline().nonzeros();
        Heap.admit(BYTES_PER_ENTRY * entries, "the factors as matrices");
        boolean rough = !factor.isExact() || factor.problem.type().single();
        boolean inBlocks =
                factor.numeric.triangles().orElseThrow().blockStarts().anyMatch(start -> start > 0);
        if (factor.problem.lowRank() > 0 || (rough && inBlocks)) {
            return of(AuxiliaryFactor.alike(factor));
        }
        if (factor.isExact()) {
            factor.requireFaithful();
        }
        Lazy<Baseline> whole = new Lazy<>(() -> AuxiliaryFactor.inPanels(factor, a));
        return copy(
                        factor.numeric,
                        fill -> fill <= MODEST_FILL * (entries + a.storedEntries())
                                || fill
                                        <= 2
                                                * whole.get()
                                                        .analysis
                                                        .symbolic
                                                        .outline()
                                                        .nonzeros())
                .orElseGet(() -> of(whole.get()));
    }

    private static TriangularFactors of(Baseline auxiliary) {
        try (Instance second = auxiliary.factorize(auxiliary.analysis.matrix)) {
            return second.improving(FactorExport::of);
        }
    }

    /** Nothing if the couplings fill in to more entries than are allowed. */
    private static Optional<TriangularFactors> copy(NumericFactor factor, LongPredicate allowed) {
        PivotedForm form = new PivotedForm(factor, factor.triangles().orElseThrow());
        SparseMatrix lower = entries(form, FactorPart.LOWER).build();
        SparseMatrix diagonal = entries(form, FactorPart.DIAGONAL).build();
        SparseMatrix.Builder upper = entries(form, FactorPart.UPPER);
        if (form.blockStarts.length > 2 && !couple(form, lower, diagonal, upper, allowed)) {
            return Optional.empty();
        }
        Scaling scaling = factor.scaling();
        return Optional.of(new TriangularFactors(
                lower, diagonal, upper.build(), form.equations, form.unknowns, scaling.rows(), scaling.columns()));
    }

    private static SparseMatrix.Builder entries(PivotedForm form, FactorPart part) {
        int order = form.equations.length;
        SparseMatrix.Builder builder = SparseMatrix.builder(order, order);
        EntrySink sink = Results.sink(builder, form.problem.type().complex());
        for (int k = 0; part != FactorPart.DIAGONAL && k < order; k++) {
            sink.accept(k, k, 1, 0);
        }
        form.visit(part, sink);
        return builder;
    }

    /** Above the diagonal blocks U is D⁻¹·L⁻¹·C, with the couplings C. Only LU has blocks, so D is diagonal. */
    private static boolean couple(
            PivotedForm form,
            SparseMatrix lower,
            SparseMatrix diagonal,
            SparseMatrix.Builder upper,
            LongPredicate allowed) {
        boolean complex = form.problem.type().complex();
        EntrySink sink = Results.sink(upper, complex);
        Frontier solve = new Frontier(lower, true, complex);
        long fill = 0;
        for (int block = 1; block < form.blockStarts.length - 1; block++) {
            for (int column = form.blockStarts[block]; column < form.blockStarts[block + 1]; column++) {
                form.visitCouplings(block, column, (row, unused, re, im) -> solve.add(row, re, im));
                for (; !solve.isEmpty(); solve.step()) {
                    int row = solve.next();
                    Complex value = solve.at(row).over(new Complex(diagonal.real(row), diagonal.imaginary(row)));
                    if (!Double.isFinite(value.re()) || !Double.isFinite(value.im())) {
                        throw Refusals.overflow("the upper factor");
                    }
                    // The triplets grow by doubling, and the matrix comes on top of them.
                    if (Long.bitCount(++fill) == 1) {
                        Heap.admit(2 * BYTES_PER_ENTRY * fill, "the factors as matrices");
                    }
                    sink.accept(row, column, value.re(), value.im());
                }
                if (!allowed.test(fill)) {
                    return false;
                }
            }
        }
        return true;
    }
}
