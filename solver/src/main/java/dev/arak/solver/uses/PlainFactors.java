package dev.arak.solver.uses;

import dev.arak.kernels.factor.EntrySink;
import dev.arak.kernels.factor.FactorPart;
import dev.arak.matrix.SparseMatrix;
import dev.arak.scheduler.IntList;
import dev.arak.solver.driver.HeldFactor;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.TriangularForm;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.symbolic.Permutations;
import java.util.Optional;

/** A factor as sparse matrices; the public {@code TriangularFactors} explains them. */
@SuppressWarnings("ArrayRecordComponent")
public record PlainFactors(
        SparseMatrix lower,
        SparseMatrix diagonal,
        SparseMatrix upper,
        int[] rowOrder,
        int[] columnOrder,
        Scaling scaling) {
    /** Triplets, and the matrix that they become. */
    private static final int BYTES_PER_ENTRY = 48;

    /** A block triangular or compressed factor has no such form, so a {@link Twin} stands in for it. */
    public static PlainFactors of(HeldFactor held, Settings settings) {
        settings.resources().cluster().refuse("taking the factors as matrices");
        Heap.admit(BYTES_PER_ENTRY * 2 * held.plan().symbolic.outline().nonzeros(), "the factors as matrices");
        return held.whileOpen(factored -> of(factored.factor)).orElseGet(() -> {
            SparseMatrix a = held.summary().problem().matrix();
            try (HeldFactor twin = Twin.analyze(
                            held, a, settings, settings.numerics().pivotThreshold())
                    .factorize(a)) {
                return twin.whileOpen(factored -> of(factored.factor)).orElseThrow();
            }
        });
    }

    private static Optional<PlainFactors> of(NumericFactor factor) {
        return factor.triangles()
                .filter(unused -> factor.problem().approximation().lowRank() == 0)
                .map(triangles -> {
                    IntList rows = new IntList();
                    IntList columns = new IntList();
                    triangles.visit(FactorPart.PIVOTS, (equation, unknown, re, im) -> {
                        rows.add(equation);
                        columns.add(unknown);
                    });
                    boolean complex = factor.problem().type().complex();
                    return new PlainFactors(
                            matrix(triangles, FactorPart.LOWER, Permutations.inverse(rows.toArray()), complex),
                            matrix(triangles, FactorPart.DIAGONAL, Permutations.identity(rows.size()), complex),
                            matrix(triangles, FactorPart.UPPER, Permutations.inverse(columns.toArray()), complex),
                            rows.toArray(),
                            columns.toArray(),
                            factor.scaling());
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
