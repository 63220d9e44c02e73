package dev.arak;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.inverse.SelectedInverse;
import dev.arak.solver.leastsquares.Analyses;
import dev.arak.solver.leastsquares.Pseudoinverse;
import dev.arak.solver.memory.Heap;
import java.util.Optional;

/**
 * A factorized matrix of any shape and rank; see {@link Arak#leastSquares(SparseMatrix, Options)}. Any number of threads may use it at once.
 * After {@link #close()}, whatever needs the factor throws an {@link IllegalStateException}.
 */
public final class LeastSquares implements AutoCloseable {
    private final Analyses analyses;
    private final int columns;
    private final Pseudoinverse inverse;

    LeastSquares(SparseMatrix a, double damping, Analyses analyses) {
        this.analyses = analyses;
        columns = a.columns();
        inverse = Heap.guard(() -> Pseudoinverse.of(a, damping, analyses));
    }

    /** Factorizes another matrix, with no new analysis if it has this one's pattern. Close this one first, so that its memory serves again. */
    public LeastSquares next(SparseMatrix a, double damping) {
        return new LeastSquares(a, Options.requireDamping(damping), analyses);
    }

    /**
     * Returns, of the X that minimize ‖B − A·X‖² + damping²·‖X‖², the shortest. Each column is refined, and checked for a backward error of 10⁻¹³.
     *
     * @throws IllegalArgumentException if B has the wrong number of rows
     * @throws InaccurateSolutionException if refinement stalls, as it may where a singular value is near the rank tolerance
     */
    public DenseMatrix solve(DenseMatrix b) {
        return fit(b).x();
    }

    /** Returns the same with its residual and its errors. */
    public LeastSquaresFit fit(DenseMatrix b) {
        return Heap.guard(() -> inverse.fit(b));
    }

    /** Returns the number of singular values above the {@linkplain Options.Builder#rankTolerance tolerance}. With damping they are those of A with damping·I below it. */
    public int rank() {
        return inverse.rank();
    }

    /** Returns as many columns as the rank falls short, ascending, without which the others are independent. Later ones are preferred. */
    public int[] dependentColumns() {
        return Heap.guard(inverse::dependentColumns);
    }

    /** Returns an orthonormal basis of the null space, as columns. It is dense. */
    public DenseMatrix nullSpace() {
        return Heap.guard(inverse::nullSpace);
    }

    /** Returns the diagonal of (AᴴA + damping²·I)⁻¹; see {@link #covarianceAt}. */
    public SparseMatrix covarianceDiagonal() {
        return covarianceAt(SelectedInverse.identity(columns));
    }

    /**
     * Returns the entries of (AᴴA + damping²·I)⁻¹ at the stored positions of a matrix, whose values are not looked at. Times the variance of
     * B's entries, they are the covariances of an undamped fit.
     *
     * @throws IllegalArgumentException if the positions are not those of a square matrix with A's columns
     * @throws SingularMatrixException if a column is dependent
     */
    public SparseMatrix covarianceAt(SparseMatrix positions) {
        return Heap.guard(() -> inverse.covarianceAt(positions));
    }

    /** Returns the inertia, if the matrix is real symmetric or Hermitian and there is no damping. */
    public Optional<Inertia> inertia() {
        return inverse.inertia();
    }

    @Override
    public void close() {
        inverse.close();
    }
}
