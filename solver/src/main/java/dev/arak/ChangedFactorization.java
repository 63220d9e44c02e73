package dev.arak;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.update.Woodbury;

/**
 * A factorized matrix with changes of low rank. It is immutable and holds one vector for each rank, so a change is taken back by
 * going on with the earlier object. It serves until its {@link Factorization} is closed or refactorized, and then throws an {@link IllegalStateException}.
 */
public final class ChangedFactorization {
    private final Woodbury woodbury;

    ChangedFactorization(Woodbury woodbury) {
        this.woodbury = woodbury;
    }

    /** Returns this with one more change, as {@link Factorization#plus} does. */
    public ChangedFactorization plus(SparseMatrix u, SparseMatrix v) {
        return new ChangedFactorization(Heap.guard(() -> woodbury.plus(u, v)));
    }

    /**
     * Solves with the changed matrix, and refines each column against that until it meets the tolerance.
     *
     * @throws IllegalArgumentException if B has the wrong number of rows
     * @throws InaccurateSolutionException if a column misses the tolerance
     */
    public Solution solve(DenseMatrix b) {
        return Heap.guard(() -> woodbury.solve(b));
    }

    /** Returns the changed matrix. */
    public SparseMatrix matrix() {
        return woodbury.matrix();
    }
}
