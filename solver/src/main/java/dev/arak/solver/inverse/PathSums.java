package dev.arak.solver.inverse;

import dev.arak.kernels.Complex;
import dev.arak.kernels.EntrySink;
import dev.arak.kernels.FactorPart;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.column.Pivots;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.symbolic.Patterns;
import dev.arak.solver.triangular.Frontier;
import dev.arak.solver.triangular.PivotedForm;
import dev.arak.solver.vectors.Results;

/**
 * Any single entry of the scaled matrix's inverse. A solve is one substitution with a unit lower triangle of twice the
 * order: from the last block to the first, forward with L, through D⁻¹, backward with U, and on through the couplings. An
 * entry of that triangle's inverse is a sum over the paths between two vertices. It is gathered from both ends, always at
 * the one that has cost less so far, until the two frontiers have passed each other.
 */
final class PathSums {
    /** Triplets, the triangle and its transpose. */
    private static final long BYTES_PER_ENTRY = 72;

    private final PivotedForm form;

    /** For each pivot, its vertex in the forward and in the backward sweep. */
    private final int[] forward;

    private final int[] backward;
    private final Frontier fromEquation;
    private final Frontier fromUnknown;

    /** The operations of all entries so far. */
    long work;

    PathSums(PivotedForm form) {
        this.form = form;
        int order = form.rowPosition.length;
        forward = new int[order];
        backward = new int[order];
        boolean complex = form.problem.type().complex();
        SparseMatrix.Builder builder = SparseMatrix.builder(2 * order, 2 * order);
        EntrySink edges = Results.sink(builder, complex);
        for (int block = 0; block < form.blockStarts.length - 1; block++) {
            int start = form.blockStarts[block];
            int end = form.blockStarts[block + 1];
            for (int k = start; k < end; k++) {
                forward[k] = 2 * (order - end) + (k - start);
                backward[k] = 2 * (order - start) - 1 - (k - start);
                form.visitCouplings(block, k, (i, j, re, im) -> edges.accept(forward[i], backward[j], re, im));
            }
        }
        form.visit(FactorPart.LOWER, (i, j, re, im) -> edges.accept(forward[i], forward[j], re, im));
        form.visit(FactorPart.UPPER, (i, j, re, im) -> edges.accept(backward[i], backward[j], re, im));
        visitInverseOfD((i, j, re, im) -> edges.accept(backward[i], forward[j], -re, -im));
        SparseMatrix triangle = builder.build();
        fromEquation = new Frontier(triangle, true, complex);
        fromUnknown = new Frontier(Patterns.transposed(triangle), false, complex);
    }

    static long bytes(SparseMatrix a, Outline outline) {
        return BYTES_PER_ENTRY * (2 * outline.nonzeros() + a.storedEntries() + a.rows());
    }

    private void visitInverseOfD(EntrySink sink) {
        Pivots pivots = new Pivots(forward.length, form.problem, true);
        form.visit(FactorPart.DIAGONAL, (i, j, re, im) -> {
            if (i >= j) {
                (i == j ? pivots.diagonal : pivots.below).set(j, re, im);
            }
        });
        for (int k = 0; k < forward.length; k++) {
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

    /** With the frontiers f and g, gᵀ·T⁻¹·f is yet to be summed. A step takes from it the term of the vertex that it eliminates. */
    Complex entry(int unknown, int equation) {
        fromEquation.add(forward[form.rowPosition[equation]], 1, 0);
        fromUnknown.add(backward[form.columnPosition[unknown]], 1, 0);
        Complex sum = Complex.ZERO;
        long lead = 0;
        while (!fromEquation.isEmpty() && !fromUnknown.isEmpty() && fromEquation.next() <= fromUnknown.next()) {
            boolean ascends = lead + fromEquation.cost() <= fromUnknown.cost();
            Frontier moving = ascends ? fromEquation : fromUnknown;
            Frontier resting = ascends ? fromUnknown : fromEquation;
            int vertex = moving.next();
            if (resting.holds(vertex)) {
                sum = sum.plus(moving.at(vertex).times(resting.at(vertex)));
            }
            lead += ascends ? moving.cost() : -moving.cost();
            work += moving.cost();
            moving.step();
        }
        fromEquation.clear();
        fromUnknown.clear();
        return sum;
    }
}
