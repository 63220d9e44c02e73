package dev.arak.solver.driver;

import dev.arak.Transpose;
import dev.arak.solver.engine.Refusals;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.refine.Iterate;
import dev.arak.solver.refine.Refinement;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What solves with one factor need, for vectors of one kind. It serves one solve at a time, and is kept for the next. */
final class Workspace {
    final boolean complex;
    private final Solver solver;
    private final int order;
    private final @Nullable Refinement[] refinements = new Refinement[2];

    /** Copies of the caller's vectors, and those in use. */
    private final List<Vector> copies = new ArrayList<>();

    private final List<Column> staged = new ArrayList<>();
    private final Supplier<List<Column>> inPlace;

    /** A complex column as the caller holds it. */
    private double[] pairs = {};

    Workspace(Solver solver, int order, boolean complex) {
        this.solver = solver;
        this.order = order;
        this.complex = complex;
        inPlace = () -> staged;
    }

    Refinement refinement(Transpose transpose) {
        int index = transpose == Transpose.NONE ? 0 : 1;
        Refinement refinement = refinements[index];
        if (refinement == null) {
            refinement = solver.refinement(transpose);
            refinements[index] = refinement;
        }
        return refinement;
    }

    /** Solves from and into the caller's arrays, which for a real vector have no imaginary parts. */
    void solve(
            double[] bRe,
            double @Nullable [] bIm,
            double[] xRe,
            double @Nullable [] xIm,
            Transpose transpose,
            boolean checked) {
        stage(1);
        Vector copy = copies.get(0);
        System.arraycopy(bRe, 0, copy.re, 0, order);
        if (bIm != null) {
            System.arraycopy(bIm, 0, copy.im, 0, order);
        }
        Vector x = solution(solveStaged(transpose, checked), 0, transpose);
        System.arraycopy(x.re, 0, xRe, 0, order);
        if (xIm != null) {
            System.arraycopy(x.im, 0, xIm, 0, order);
        }
    }

    /** Overwrites some of the caller's columns, the first of which begins at {@code at}, or none if it fails. */
    <T> void solve(
            CallersColumns<T> kind, T columns, int at, int count, int gap, Transpose transpose, boolean checked) {
        stage(count);
        if (complex && pairs.length == 0) {
            Heap.admit(2L * Double.BYTES * order, "the solve");
            pairs = new double[2 * order];
        }
        for (int k = 0; k < count; k++) {
            Vector copy = copies.get(k);
            kind.read(columns, at + k * gap, complex ? pairs : copy.re);
            for (int i = 0; complex && i < order; i++) {
                copy.re[i] = pairs[2 * i];
                copy.im[i] = pairs[2 * i + 1];
            }
        }
        List<Iterate> found = solveStaged(transpose, checked);
        for (int k = 0; k < count; k++) {
            Vector x = solution(found, k, transpose);
            for (int i = 0; complex && i < order; i++) {
                pairs[2 * i] = x.re[i];
                pairs[2 * i + 1] = x.im[i];
            }
            kind.write(complex ? pairs : x.re, columns, at + k * gap);
        }
    }

    private void stage(int count) {
        staged.clear();
        for (int k = 0; k < count; k++) {
            if (k == copies.size()) {
                Heap.admit((long) order * Double.BYTES * (complex ? 2 : 1), "the solve");
                copies.add(Vector.zeros(order, complex, solver.loops));
            }
            staged.add(copies.get(k).column);
        }
    }

    /** An unchecked solve finds no iterates, and leaves the solutions in the copies. */
    private List<Iterate> solveStaged(Transpose transpose, boolean checked) {
        for (int k = 0; k < staged.size(); k++) {
            if (!copies.get(k).isFinite()) {
                throw Refusals.sideNotFinite();
            }
            if (solver.sign(transpose) < 0) {
                copies.get(k).conjugate();
            }
        }
        if (checked) {
            refinement(transpose).prepare(staged);
            List<Iterate> found = refinement(transpose).solve(staged);
            solver.judge(staged, found, transpose);
            return found;
        }
        solver.system(transpose).solve(staged, inPlace);
        for (int k = 0; k < staged.size(); k++) {
            if (!copies.get(k).isFinite()) {
                throw Refusals.overflow("the solution");
            }
        }
        return List.of();
    }

    private Vector solution(List<Iterate> found, int column, Transpose transpose) {
        Vector x = found.isEmpty() ? copies.get(column) : found.get(column).x;
        return solver.sign(transpose) < 0 ? x.conjugate() : x;
    }
}
