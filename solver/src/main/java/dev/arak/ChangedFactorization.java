package dev.arak;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.update.Woodbury;
import java.util.Optional;

/**
 * A factorized matrix with changes of low rank. It is immutable and holds three vectors for each rank, so a change is taken back by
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

    /**
     * Returns the determinant of the changed matrix, if {@link Factorization#determinant()} has that of the factorized one.
     *
     * @throws SingularMatrixException as that does
     */
    public Optional<Determinant> determinant() {
        return Heap.guard(woodbury::determinant);
    }

    /**
     * Forms the changed matrix, anew for each call. Nothing else needs it.
     *
     * @throws InsufficientMemoryException if it does not fit, as a change by dense vectors may not
     */
    public SparseMatrix matrix() {
        return Heap.guard(woodbury::matrix);
    }
}
