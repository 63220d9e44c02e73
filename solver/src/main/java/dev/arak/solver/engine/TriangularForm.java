package dev.arak.solver.engine;

import dev.arak.kernels.Complex;
import dev.arak.kernels.factor.EntrySink;
import dev.arak.kernels.factor.FactorPart;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.access.DenseStorage;
import dev.arak.solver.vectors.Column;
import java.util.List;

/** A factor that is one L·D·Uᵀ, with no blocks outside it. All is in the caller's numbering. Thread-safe. */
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

    /** For a Cholesky factor, x = after·D⁻¹·L⁻¹·before·b if {@code forward}, and otherwise x = after·L⁻ᴴ·before·b. */
    void sweep(boolean forward, List<Column> b, List<Column> x, double[] before, double[] after);

    /** Whether {@link #invert} gives an entry. */
    default boolean inverts(int unknown, int equation) {
        return false;
    }

    default Inverse invert(Settings settings) {
        throw new UnsupportedOperationException("only panels are inverted");
    }

    /** Fills x with some rows of A⁻¹·B, from the paths that they and B's entries have to the root; false if this engine knows none. */
    default boolean solveAlongPaths(SparseMatrix b, int[] unknowns, DenseStorage x) {
        return false;
    }
}
