package dev.arak.solver.triangular;

import dev.arak.TriangularFactors;
import dev.arak.kernels.factor.EntrySink;
import dev.arak.kernels.factor.FactorPart;
import dev.arak.matrix.SparseMatrix;
import dev.arak.scheduler.IntList;
import dev.arak.solver.driver.AuxiliaryFactor;
import dev.arak.solver.driver.CheckedFactor;
import dev.arak.solver.driver.Instance;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.TriangularForm;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.symbolic.Permutations;
import dev.arak.solver.vectors.Results;
import java.util.Optional;

/** Copies a factor out as sparse matrices. */
public final class FactorExport {
    /** Triplets, and the matrix that they become. */
    private static final int BYTES_PER_ENTRY = 48;

    private FactorExport() {}

    /** A block triangular or compressed factor has no such form, so an {@link AuxiliaryFactor} stands in for it. */
    public static TriangularFactors of(CheckedFactor factor) {
        factor.settings.cluster().refuse("taking the factors as matrices");
        Heap.admit(BYTES_PER_ENTRY * 2 * factor.analysis.symbolic.outline().nonzeros(), "the factors as matrices");
        return stable(factor).orElseGet(() -> {
            SparseMatrix a = factor.problem.matrix();
            try (Instance auxiliary = AuxiliaryFactor.analyze(factor, a).factorize(a)) {
                return auxiliary.improving(FactorExport::stable).orElseThrow();
            }
        });
    }

    private static Optional<TriangularFactors> stable(CheckedFactor factor) {
        if (factor.isExact()) {
            factor.requireFaithful();
        }
        return of(factor.numeric);
    }

    private static Optional<TriangularFactors> of(NumericFactor factor) {
        return factor.triangles()
                .filter(unused -> factor.problem().lowRank() == 0)
                .map(triangles -> {
                    IntList rows = new IntList();
                    IntList columns = new IntList();
                    triangles.visit(FactorPart.PIVOTS, (equation, unknown, re, im) -> {
                        rows.add(equation);
                        columns.add(unknown);
                    });
                    boolean complex = factor.problem().type().complex();
                    return new TriangularFactors(
                            matrix(triangles, FactorPart.LOWER, Permutations.inverse(rows.toArray()), complex),
                            matrix(triangles, FactorPart.DIAGONAL, Permutations.identity(rows.size()), complex),
                            matrix(triangles, FactorPart.UPPER, Permutations.inverse(columns.toArray()), complex),
                            rows.toArray(),
                            columns.toArray(),
                            factor.scaling().rows(),
                            factor.scaling().columns());
                });
    }

    private static SparseMatrix matrix(TriangularForm triangles, FactorPart part, int[] position, boolean complex) {
        SparseMatrix.Builder builder = SparseMatrix.builder(position.length, position.length);
        EntrySink sink = Results.sink(builder, complex);
        for (int k = 0; part != FactorPart.DIAGONAL && k < position.length; k++) {
            sink.accept(k, k, 1, 0);
        }
        boolean transposes = part == FactorPart.UPPER;
        triangles.visit(part, (row, column, re, im) -> {
            if (re != 0 || im != 0) {
                sink.accept(transposes ? column : position[row], transposes ? position[row] : column, re, im);
            }
        });
        return builder.build();
    }
}
