package dev.arak.solver.triangular;

import dev.arak.kernels.EntrySink;
import dev.arak.kernels.FactorPart;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.column.Pivots;
import dev.arak.solver.symbolic.Permutations;
import dev.arak.solver.vectors.Results;
import java.util.function.IntPredicate;

/**
 * A solve with the scaled matrix as one substitution with a unit lower triangle of twice the order: from the last block
 * to the first, forward with L, through D⁻¹, backward with U, and on through the couplings.
 */
public final class SolveTriangle {
    /** Triplets, the triangle and its transpose. */
    public static final long BYTES_PER_ENTRY = 72;

    /** The vertex at which each equation enters, and the one at which each unknown comes out. */
    public final int[] ofEquation;

    public final int[] ofUnknown;
    public final SparseMatrix matrix;

    /** @param wanted the pivots whose entries of L, D and U are to be in it */
    public SolveTriangle(PivotedForm form, IntPredicate wanted) {
        int order = form.rowPosition.length;
        int[] forward = new int[order];
        int[] backward = new int[order];
        SparseMatrix.Builder builder = SparseMatrix.builder(2 * order, 2 * order);
        EntrySink edges = Results.sink(builder, form.problem.type().complex());
        for (int block = 0; block < form.blockStarts.length - 1; block++) {
            int start = form.blockStarts[block];
            int end = form.blockStarts[block + 1];
            for (int k = start; k < end; k++) {
                forward[k] = 2 * (order - end) + (k - start);
                backward[k] = 2 * (order - start) - 1 - (k - start);
                if (block > 0) {
                    form.visitCouplings(block, k, (i, j, re, im) -> edges.accept(forward[i], backward[j], re, im));
                }
            }
        }
        form.visit(FactorPart.LOWER, between(forward, forward, 1, wanted, edges));
        form.visit(FactorPart.UPPER, between(backward, backward, 1, wanted, edges));
        visitInverseOfD(form, between(backward, forward, -1, wanted, edges));
        matrix = builder.build();
        ofEquation = Permutations.gather(forward, form.rowPosition);
        ofUnknown = Permutations.gather(backward, form.columnPosition);
    }

    private static EntrySink between(int[] to, int[] from, int sign, IntPredicate wanted, EntrySink edges) {
        return (i, j, re, im) -> {
            if (wanted.test(j)) {
                edges.accept(to[i], from[j], sign * re, sign * im);
            }
        };
    }

    private static void visitInverseOfD(PivotedForm form, EntrySink sink) {
        int order = form.rowPosition.length;
        Pivots pivots = new Pivots(order, form.problem, true);
        form.visit(FactorPart.DIAGONAL, (i, j, re, im) -> {
            if (i >= j) {
                (i == j ? pivots.diagonal : pivots.below).set(j, re, im);
            }
        });
        for (int k = 0; k < order; k++) {
            if (pivots.below.abs(k) > 0) {
                pivots.invertPair(k);
                sink.accept(k + 1, k, pivots.inverseBelow.re[k], pivots.inverseBelow.im(k));
                sink.accept(k, k + 1, pivots.inverseBelow.re[k], pivots.sign * pivots.inverseBelow.im(k));
            } else if (k == 0 || pivots.below.abs(k - 1) == 0) {
                pivots.invert(k);
            }
            sink.accept(k, k, pivots.inverse.re[k], pivots.inverse.im(k));
        }
    }
}
