package dev.arak.solver.inverse;

import dev.arak.kernels.Complex;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.symbolic.Patterns;
import dev.arak.solver.triangular.Frontier;
import dev.arak.solver.triangular.PivotedForm;
import dev.arak.solver.triangular.SolveTriangle;

/**
 * Any single entry of the scaled matrix's inverse. An entry of the {@link SolveTriangle}'s inverse is a sum over the paths between two vertices. It is gathered from both ends, always at
 * the one that has cost less so far, until the two frontiers have passed each other.
 */
final class PathSums {
    private final SolveTriangle triangle;
    private final Frontier fromEquation;
    private final Frontier fromUnknown;

    /** The operations of all entries so far. */
    long work;

    PathSums(PivotedForm form) {
        triangle = new SolveTriangle(form, pivot -> true);
        boolean complex = form.problem.type().complex();
        fromEquation = new Frontier(triangle.matrix, true, complex);
        fromUnknown = new Frontier(Patterns.transposed(triangle.matrix), false, complex);
    }

    static long bytes(SparseMatrix a, Outline outline) {
        return SolveTriangle.BYTES_PER_ENTRY * (2 * outline.nonzeros() + a.storedEntries() + a.rows());
    }

    /** With the frontiers f and g, gᵀ·T⁻¹·f is yet to be summed. A step takes from it the term of the vertex that it eliminates. */
    Complex entry(int unknown, int equation) {
        fromEquation.add(triangle.ofEquation[equation], 1, 0);
        fromUnknown.add(triangle.ofUnknown[unknown], 1, 0);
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
