package dev.arak.solver.leastsquares;

import dev.arak.kernels.EntrySink;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.solver.driver.Instance;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.supernodal.plan.Step;
import dev.arak.solver.vectors.Results;
import dev.arak.solver.vectors.Vector;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Björck's [α·I, T; Tᴴ, −shift·I], for a T with a dense row, which would fill TᴴT and R. With α near T's least singular value it is
 * as well conditioned as T. It must not be scaled, which would undo α.
 */
record AugmentedRoute(Rectangle t, double alpha, Instance factor, Subspace nullSpace) implements Route {
    static SparseMatrix matrix(Rectangle t, double alpha, double shift) {
        return lowerTriangle(
                t.adjoint(), t.rows() + t.columns(), t.rows(), column -> column < t.rows() ? alpha : -shift);
    }

    /** A Hermitian matrix: the entries of a block that, moved down, lie on or below the diagonal, and terms on that. */
    static SparseMatrix lowerTriangle(SparseMatrix block, int order, int down, IntToDoubleFunction diagonal) {
        Heap.admit(64L * (block.storedEntries() + (long) order), "the least-squares problem");
        SparseMatrix.Builder builder =
                SparseMatrix.builder(order, block.isComplex() ? Symmetry.HERMITIAN : Symmetry.SYMMETRIC);
        EntrySink sink = Results.sink(builder, block.isComplex());
        for (int column = 0; column < order; column++) {
            sink.accept(column, column, diagonal.applyAsDouble(column), 0);
        }
        for (int column = 0; column < block.columns(); column++) {
            for (int entry = block.columnStart(column); entry < block.columnStart(column + 1); entry++) {
                if (down + block.rowIndex(entry) >= column) {
                    sink.accept(down + block.rowIndex(entry), column, block.real(entry), block.imaginary(entry));
                }
            }
        }
        return builder.build();
    }

    @Override
    public Step solve(@Nullable Vector f, @Nullable Vector g) {
        Loops loops = Objects.requireNonNull(f != null ? f : g).loops;
        Vector upper = f != null ? f : Vector.zeros(t.rows(), t.isComplex(), loops);
        Vector lower = g != null ? attainable(g).scale(1 / alpha) : Vector.zeros(t.columns(), t.isComplex(), loops);
        Vector both = Route.inverse(factor, upper.followedBy(lower));
        return new Step(
                nullSpace.remove(both.range(t.rows(), both.re.length)),
                () -> both.range(0, t.rows()).scale(alpha));
    }

    @Override
    public Vector attainable(Vector g) {
        return nullSpace.remove(g);
    }

    @Override
    public void close() {
        factor.close();
    }
}
