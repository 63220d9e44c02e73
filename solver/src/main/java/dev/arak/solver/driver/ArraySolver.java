package dev.arak.solver.driver;

import dev.arak.Transpose;
import dev.arak.solver.engine.Refusals;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.refine.Iterate;
import dev.arak.solver.refine.Refinement;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Vector;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Solves for one vector in the caller's arrays, one at a time, and keeps all its memory for the next. */
final class ArraySolver {
    /** The two vectors here, and those of a refinement. */
    private static final int VECTORS = 8;

    private final Solver solver;
    private final Vector b;
    private final Vector x;
    private final List<Vector> sides;
    private final List<Column> in;
    private final Supplier<List<Column>> out;
    private final Map<Transpose, Refinement> refinements = new EnumMap<>(Transpose.class);

    ArraySolver(Solver solver, int order, boolean complex) {
        this.solver = solver;
        Heap.admit((long) VECTORS * order * Double.BYTES * (complex ? 2 : 1), "the solve");
        b = Vector.zeros(order, complex, solver.loops);
        x = b.zeros();
        sides = List.of(b);
        in = List.of(b.column);
        List<Column> solution = List.of(x.column);
        out = () -> solution;
    }

    boolean isComplex() {
        return b.isComplex();
    }

    void load(double[] re, double @Nullable [] im, Transpose transpose) {
        System.arraycopy(re, 0, b.re, 0, b.re.length);
        if (im != null) {
            System.arraycopy(im, 0, b.im, 0, b.im.length);
        }
        if (!b.isFinite()) {
            throw new IllegalArgumentException("every value of the right-hand side must be finite");
        }
        if (solver.sign(transpose) < 0) {
            b.conjugate();
        }
    }

    Vector solve(Transpose transpose) {
        Refinement refinement = refinements.get(transpose);
        if (refinement == null) {
            refinement = solver.refinement(transpose);
            refinement.prepare(sides);
            refinements.put(transpose, refinement);
        }
        Iterate best = refinement.solve(sides).get(0);
        solver.judge(b, best, transpose);
        return best.x;
    }

    Vector solveUnchecked(Transpose transpose) {
        solver.system(transpose).solve(in, out);
        if (!x.isFinite()) {
            throw Refusals.overflow("the solution");
        }
        return x;
    }

    void store(Vector solution, double[] re, double @Nullable [] im, Transpose transpose) {
        if (solver.sign(transpose) < 0) {
            solution.conjugate();
        }
        System.arraycopy(solution.re, 0, re, 0, solution.re.length);
        if (im != null) {
            System.arraycopy(solution.im, 0, im, 0, solution.im.length);
        }
    }
}
