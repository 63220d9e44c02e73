package dev.arak.commonsmath;

import dev.arak.Arak;
import dev.arak.Factorization;
import dev.arak.InaccurateSolutionException;
import dev.arak.NotPositiveDefiniteException;
import dev.arak.Options;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import org.apache.commons.math3.exception.ConvergenceException;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.DecompositionSolver;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.NonPositiveDefiniteMatrixException;
import org.apache.commons.math3.linear.NonSquareMatrixException;
import org.apache.commons.math3.linear.RealLinearOperator;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.linear.SingularMatrixException;
import org.jspecify.annotations.Nullable;

/**
 * The factorization of a real square matrix, as Commons Math's decompositions offer it. Any number of threads may use it
 * at once. Every solution is refined and checked, and failures are that library's exceptions:
 *
 * <ul>
 *   <li>from a constructor, {@link NonSquareMatrixException}, and {@link NonPositiveDefiniteMatrixException} if the
 *       options ask for Cholesky. A singular matrix is accepted, and {@link #isNonSingular()} tells;
 *   <li>from a solve, {@link SingularMatrixException}, {@code DimensionMismatchException}, and {@link
 *       ConvergenceException} if refinement misses the tolerance;
 *   <li>from both, {@code NotFiniteNumberException}.
 * </ul>
 */
@SuppressWarnings("exports") // An application that uses Commons Math requires that module itself.
public final class ArakDecompositionSolver implements DecompositionSolver {
    private final int order;

    /** Null if the matrix is singular. */
    private final @Nullable Factorization factorization;

    /** Factorizes with the default options; see {@link #ArakDecompositionSolver(RealMatrix, Options)}. */
    public ArakDecompositionSolver(RealMatrix a) {
        this(a, Options.defaults());
    }

    /**
     * Factorizes a copy of the matrix's nonzeros. Commons Math cannot list them, so all n² positions are read: give a
     * large matrix as a {@link SparseMatrix}.
     */
    public ArakDecompositionSolver(RealMatrix a, Options options) {
        this(Conversions.sparse(a), options);
    }

    /** Factorizes with the default options; see {@link #ArakDecompositionSolver(SparseMatrix, Options)}. */
    public ArakDecompositionSolver(SparseMatrix a) {
        this(a, Options.defaults());
    }

    /**
     * Factorizes one of Arak's matrices.
     *
     * @throws IllegalArgumentException if it is complex, or does not suit the options
     */
    public ArakDecompositionSolver(SparseMatrix a, Options options) {
        if (a.rows() != a.columns()) {
            throw new NonSquareMatrixException(a.rows(), a.columns());
        }
        requireReal(a);
        order = a.rows();
        factorization = factorize(a, options);
    }

    /** Reads all positions of a matrix; see {@link #leastSquares(SparseMatrix, Options)}. */
    public static DecompositionSolver leastSquares(RealMatrix a, Options options) {
        return leastSquares(Conversions.sparse(a), options);
    }

    /**
     * Returns a solver for any shape and rank, as that of a singular value decomposition is: it gives the shortest
     * least-squares solutions and the pseudoinverse, and is nonsingular at full rank.
     *
     * @throws IllegalArgumentException if the matrix is complex, or as for {@link Arak#leastSquares(SparseMatrix, Options)}
     */
    public static DecompositionSolver leastSquares(SparseMatrix a, Options options) {
        requireReal(a);
        return new RectangularSolver(Arak.leastSquares(a, options), a.rows(), a.columns());
    }

    private static void requireReal(SparseMatrix a) {
        if (a.isComplex()) {
            throw new IllegalArgumentException("a DecompositionSolver is real, and the matrix is complex");
        }
    }

    private static @Nullable Factorization factorize(SparseMatrix a, Options options) {
        try {
            return Arak.analyze(a, options.toBuilder().ignoreZeros(true).build())
                    .factorize(a);
        } catch (dev.arak.SingularMatrixException singular) {
            return null;
        } catch (NotPositiveDefiniteException indefinite) {
            // The pivot's value is not known, only that it is not above zero.
            var translated = new NonPositiveDefiniteMatrixException(0, indefinite.unknown(), 0);
            translated.initCause(indefinite);
            throw translated;
        }
    }

    @Override
    public boolean isNonSingular() {
        return factorization != null;
    }

    @Override
    public RealVector solve(RealVector b) {
        return new ArrayRealVector(solve(Conversions.dense(b, order)).realColumn(0), false);
    }

    @Override
    public RealMatrix solve(RealMatrix b) {
        return Conversions.realMatrix(solve(Conversions.dense(b, order)));
    }

    private DenseMatrix solve(DenseMatrix b) {
        try {
            return nonSingular().solve(b).x();
        } catch (InaccurateSolutionException inaccurate) {
            throw Conversions.translate(inaccurate);
        }
    }

    /** Returns A⁻¹, which is dense. */
    @Override
    public RealMatrix getInverse() {
        return solve(MatrixUtils.createRealIdentityMatrix(order));
    }

    /**
     * Returns A⁻¹ as an operator, to precondition {@code ConjugateGradient} or {@code SymmLQ} on a matrix near A. It
     * applies the factor once, without refinement, so that it is linear and fast. It can be transposed.
     *
     * @throws SingularMatrixException if the matrix is singular
     */
    public RealLinearOperator preconditioner() {
        return new InverseOperator(nonSingular(), order);
    }

    private Factorization nonSingular() {
        if (factorization == null) {
            throw new SingularMatrixException();
        }
        return factorization;
    }
}
