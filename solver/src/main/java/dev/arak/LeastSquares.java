package dev.arak;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.leastsquares.Analyses;
import dev.arak.solver.leastsquares.Pseudoinverse;
import dev.arak.solver.memory.Heap;
import java.util.Optional;

/**
 * A factorized matrix of any shape and rank; see {@link Arak#leastSquares(SparseMatrix, double, double, Options)}. Any number of threads may use it at once.
 * After {@link #close()}, whatever needs the factor throws an {@link IllegalStateException}.
 */
public final class LeastSquares implements AutoCloseable {
    private final Analyses analyses;
    private final double rankTolerance;
    private final int columns;
    private final Pseudoinverse inverse;

    LeastSquares(SparseMatrix a, double damping, double rankTolerance, Analyses analyses) {
        this.analyses = analyses;
        this.rankTolerance = rankTolerance;
        columns = a.columns();
        inverse = Heap.guard(() -> new Pseudoinverse(a, damping, rankTolerance, analyses));
    }

    /** Factorizes another matrix, with no new analysis if it has this one's pattern. Close this one first, so that its memory serves again. */
    public LeastSquares next(SparseMatrix a, double damping) {
        return new LeastSquares(a, damping, rankTolerance, analyses);
    }

    /**
     * Returns, of the X that minimize ‖B − A·X‖² + damping²·‖X‖², the shortest. Each column is refined, and checked for a backward error of 10⁻¹³.
     *
     * @throws IllegalArgumentException if B has the wrong number of rows
     * @throws InaccurateSolutionException if refinement stalls, as it may where a singular value is near the rank tolerance
     */
    public DenseMatrix solve(DenseMatrix b) {
        return Heap.guard(() -> inverse.solve(b));
    }

    /** Returns the number of singular values above the tolerance. With damping they are those of A with damping·I below it. */
    public int rank() {
        return inverse.rank();
    }

    /** Returns an orthonormal basis of the null space, as columns. It is dense. */
    public DenseMatrix nullSpace() {
        return Heap.guard(inverse::nullSpace);
    }

    /** Returns the inertia, if the matrix is real symmetric or Hermitian and there is no damping. */
    public Optional<Inertia> inertia() {
        return inverse.negativeEigenvalues()
                .map(negative -> new Inertia(rank() - negative, negative, columns - rank()));
    }

    @Override
    public void close() {
        inverse.close();
    }
}
