package dev.arak.ejml;

import dev.arak.Analysis;
import dev.arak.Arak;
import dev.arak.Factorization;
import dev.arak.Method;
import dev.arak.NotPositiveDefiniteException;
import dev.arak.Options;
import dev.arak.SingularMatrixException;
import dev.arak.Transpose;
import dev.arak.matrix.SparseLayout;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import java.util.Objects;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.DMatrixSparseCSC;
import org.ejml.interfaces.decomposition.DecompositionInterface;
import org.ejml.interfaces.linsol.LinearSolverSparse;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of EJML's sparse LU and Cholesky solvers. It neither changes nor retains its inputs, whose rows may be
 * unsorted. Every solution is refined and checked as by {@link Factorization#solve(DenseMatrix)}. Like EJML's own
 * solvers, it is for one thread at a time.
 */
@SuppressWarnings("exports") // To pass EJML on would make every modular application need it.
public final class ArakLinearSolver implements LinearSolverSparse<DMatrixSparseCSC, DMatrixRMaj> {

    private final Symmetry symmetry;
    private final Options options;
    private final boolean upperOnly;
    private boolean structureLocked;
    private @Nullable ColumnPattern pattern;
    private @Nullable Analysis analysis;
    private @Nullable Factorization factorization;

    /** Whether the factorization is that of the last matrix, and its quality once that is known. */
    private boolean usable;

    private double quality;

    /** Returns a solver that behaves as {@code LinearSolverFactory_DSCC.cholesky} does; see {@link #cholesky(Options)}. */
    public static ArakLinearSolver cholesky() {
        return cholesky(Options.defaults());
    }

    /**
     * Returns a solver that, like EJML's Cholesky, reads only the upper triangle and refuses a matrix that is not positive
     * definite. The options' method is not looked at.
     */
    public static ArakLinearSolver cholesky(Options options) {
        return new ArakLinearSolver(
                Symmetry.SYMMETRIC,
                true,
                options.toBuilder().method(Method.CHOLESKY).build());
    }

    /** Returns a solver that behaves as {@code LinearSolverFactory_DSCC.lu} does; see {@link #lu(Options)}. */
    public static ArakLinearSolver lu() {
        return lu(Options.defaults());
    }

    /**
     * Returns a solver that, like EJML's LU, reads every entry and takes any nonsingular matrix. One that is exactly
     * symmetric gets a cheaper method, unless the options name one.
     */
    public static ArakLinearSolver lu(Options options) {
        return new ArakLinearSolver(Symmetry.GENERAL, false, options);
    }

    /**
     * Returns a solver to take the place of {@code LinearSolverFactory_DSCC.qr}, by {@link dev.arak.LeastSquares}. It takes any shape and
     * rank, and reuses its analysis whenever the pattern is the same. Its quality is 1 at full rank, and otherwise 0.
     */
    public static LinearSolverSparse<DMatrixSparseCSC, DMatrixRMaj> leastSquares(Options options) {
        return new LeastSquaresSolver(Objects.requireNonNull(options, "options"));
    }

    /** The same as {@link #lu()}: a single triangle counts as a triangular matrix. */
    public ArakLinearSolver() {
        this(Options.defaults());
    }

    /** Makes a solver for matrices that are stored whole. It finds out by itself whether they are symmetric. */
    public ArakLinearSolver(Options options) {
        this(Symmetry.GENERAL, options);
    }

    /**
     * Makes a solver for matrices with a declared symmetry, of which one triangle is enough. {@link dev.arak.matrix.SparseLayout} has the rules.
     */
    public ArakLinearSolver(Symmetry symmetry, Options options) {
        this(symmetry, false, options);
    }

    private ArakLinearSolver(Symmetry symmetry, boolean upperOnly, Options options) {
        this.upperOnly = upperOnly;
        this.symmetry = Objects.requireNonNull(symmetry, "symmetry");
        this.options = Objects.requireNonNull(options, "options");
    }

    /**
     * Factorizes A, after analyzing it unless the structure is locked.
     *
     * @return false if A is singular, has a value that is not finite, or is indefinite and Cholesky was asked for
     * @throws IllegalArgumentException if A is not square, lacks a symmetry that was declared or that the method needs,
     *     or departs from a locked structure
     */
    @Override
    public boolean setA(DMatrixSparseCSC a) {
        usable = false;
        quality = Double.NaN;
        if (a.numRows != a.numCols) {
            throw new IllegalArgumentException("the matrix must be square, and is " + a.numRows + " by " + a.numCols);
        }
        boolean known = pattern != null && pattern.describes(a);
        if (pattern == null || !known) {
            pattern = new ColumnPattern(a, symmetry, upperOnly);
        }
        // A plan for Cholesky depends on the pattern alone, so a new one would be the same.
        if (!structureLocked && !(known && factorization != null && factorization.method() == Method.CHOLESKY)) {
            analysis = null;
            factorization = null;
        }
        usable = pattern.isFinite(a.nz_values) && factorize(pattern.layout, a.nz_values);
        return usable;
    }

    private boolean factorize(SparseLayout layout, double[] values) {
        try {
            if (factorization != null) {
                factorization.refactorize(layout, values);
            } else {
                SparseMatrix a = layout.matrix(values);
                analysis = analysis != null
                        ? analysis
                        : Arak.analyze(
                                a,
                                structureLocked
                                        ? options
                                        : options.toBuilder().ignoreZeros(true).build());
                factorization = analysis.factorize(a);
            }
            return true;
        } catch (SingularMatrixException | NotPositiveDefiniteException unusable) {
            return false;
        }
    }

    /**
     * Returns an estimate of 1 / (‖A⁻¹‖ · max |aᵢⱼ|), which costs four solves at the first call. It is about 1 for the best matrices and
     * about 1e-16 for those that are singular to working precision, whatever their scale and order. It is 0 only when
     * there is no factor, because {@link #setA} has failed or was never called.
     */
    @Override
    public double quality() {
        if (!usable || factorization == null) {
            return 0;
        }
        quality = Double.isNaN(quality) ? Quality.of(factorization.matrix(), factorization) : quality;
        return quality;
    }

    /**
     * Solves A·X = B, and reshapes X to fit. B and X may be the same object.
     *
     * @throws IllegalStateException unless the last {@link #setA} succeeded
     * @throws IllegalArgumentException if B has the wrong number of rows, or is not finite
     * @throws dev.arak.InaccurateSolutionException if a column misses the tolerance
     */
    @Override
    public void solve(DMatrixRMaj b, DMatrixRMaj x) {
        Factorization present = factorizationFor(b.numRows);
        if (b.numCols == 1
                && x.numRows == b.numRows
                && x.numCols == 1
                && b.data.length == b.numRows
                && x.data.length == x.numRows) {
            present.solve(b.data, x.data, Transpose.NONE);
        } else {
            EjmlMatrices.copy(present.solve(EjmlMatrices.dense(b)).x(), x);
        }
    }

    /** Like {@link #solve}, for sparse B. X gets the entries of the solution that are not zero, with sorted rows. */
    @Override
    public void solveSparse(DMatrixSparseCSC b, DMatrixSparseCSC x) {
        Factorization present = factorizationFor(b.numRows);
        EjmlMatrices.copy(present.solve(EjmlMatrices.sparse(b), Transpose.NONE), x);
    }

    private Factorization factorizationFor(int rows) {
        if (!usable || factorization == null) {
            throw new IllegalStateException("there is no factor: setA has failed, or was never called");
        }
        if (rows != factorization.analysis().order()) {
            throw new IllegalArgumentException("the right-hand side has " + rows + " rows, and the matrix "
                    + factorization.analysis().order());
        }
        return factorization;
    }

    /**
     * While the structure is locked, {@link #setA} reuses the analysis of the last matrix, or of the next if there was
     * none. Pivots are still chosen from the values. The rows in a column may come in a new order.
     */
    @Override
    public void setStructureLocked(boolean locked) {
        structureLocked = locked;
    }

    @Override
    public boolean isStructureLocked() {
        return structureLocked;
    }

    @Override
    public boolean modifiesA() {
        return false;
    }

    @Override
    public boolean modifiesB() {
        return false;
    }

    /** Returns null, as the interface allows: the factor is not held in EJML's matrices. */
    @Override
    @SuppressWarnings({"rawtypes", "TypeParameterUnusedInFormals"}) // The signature is EJML's.
    public <D extends DecompositionInterface> @Nullable D getDecomposition() {
        return null;
    }
}
