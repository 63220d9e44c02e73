package dev.arak.solver.engine;

import dev.arak.kernels.Complex;
import dev.arak.kernels.EntrySink;
import dev.arak.kernels.FactorPart;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.access.DenseStorage;
import dev.arak.solver.vectors.Column;
import java.util.List;
import java.util.stream.IntStream;

/** A factor as L·D·Uᵀ in each diagonal block of a block upper triangular matrix; most have one block. All is in the caller's numbering. Thread-safe. */
public interface TriangularForm {
    /** Entries of the inverse of the scaled matrix. */
    interface Inverse extends AutoCloseable {
        Complex entry(int unknown, int equation);

        /** The equations in the order in which their entries are cheapest to ask for. */
        int[] equations();

        @Override
        void close();
    }

    void visit(FactorPart part, EntrySink sink);

    /** The first pivot of each block. */
    default IntStream blockStarts() {
        return IntStream.of(0);
    }

    /** For a Cholesky factor, x = after·D⁻¹·L⁻¹·before·b if {@code forward}, and otherwise x = after·L⁻ᴴ·before·b. */
    default void sweep(boolean forward, List<Column> b, List<Column> x, double[] before, double[] after) {
        throw new UnsupportedOperationException("only LU has blocks, and it has no halves");
    }

    /** Whether an entry of the inverse lies below its diagonal blocks, and so is zero. */
    default boolean vanishes(int unknown, int equation) {
        return false;
    }

    /** Whether {@link #invert} gives an entry that does not vanish. */
    boolean inverts(int unknown, int equation);

    Inverse invert(Settings settings);

    /** Fills x with some rows of A⁻¹·B, from the paths that they and B's entries have to the root; false if this engine knows none. */
    default boolean solveAlongPaths(SparseMatrix b, int[] unknowns, DenseStorage x) {
        return false;
    }
}
