package dev.arak.solver.scaling;

import dev.arak.matrix.SparseMatrix;

/** A scaling that knows which values it suits, so that a loop of factorizations can keep it. Immutable. */
public interface Scaler {
    Scaling scaling();

    /** The scaling still serves values in the same pattern if this holds for each of some ranges that make up the columns. It allocates nothing. */
    boolean suits(SparseMatrix a, int from, int to);

    /**
     * One of the same kind for other values.
     *
     * @throws PivotException with a column of {@code a}, if its nonzeros alone show it to be singular
     */
    Scaler adapted(SparseMatrix a);
}
