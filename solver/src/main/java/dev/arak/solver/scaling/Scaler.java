package dev.arak.solver.scaling;

import dev.arak.matrix.SparseMatrix;

/** A scaling that knows which values it suits, so that a loop of factorizations can keep it. Immutable. */
public interface Scaler {
    Scaling scaling();

    /** Whether the scaling still serves values in the same pattern. It allocates nothing. */
    default boolean suits(SparseMatrix a) {
        return suits(a, 0, a.columns());
    }

    /** Only if this holds for each of some ranges that make up the columns. */
    boolean suits(SparseMatrix a, int from, int to);

    /**
     * One of the same kind for other values.
     *
     * @throws PivotException with a column of {@code a}, if its nonzeros alone show it to be singular
     */
    Scaler adapted(SparseMatrix a);
}
