package dev.arak;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseLayout;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.io.OutputFile;
import dev.arak.solver.analysis.AnalyzedMatrix;
import dev.arak.solver.driver.CallersColumns;
import dev.arak.solver.driver.CheckedFactor;
import dev.arak.solver.driver.Instance;
import dev.arak.solver.driver.Strategy;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.inverse.SelectedInverse;
import dev.arak.solver.inverse.SparseSolve;
import dev.arak.solver.io.StoredFile;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.sparse.SparseSolver;
import dev.arak.solver.triangular.FactorExport;
import dev.arak.solver.triangular.Halves;
import dev.arak.solver.update.Woodbury;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.DoubleBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A factorized matrix. Any number of threads may use it at once, and each call sees one set of values. A thread that
 * {@linkplain #refactorize(SparseMatrix) refactorizes} changes those for all, so it needs a factorization of its own. After {@link #close()}, whatever needs the factor
 * throws an {@link IllegalStateException}.
 *
 * <p>With {@link Precision#MIXED} or {@link Options.Builder#lowRank} the factor is {@linkplain #isApproximate() approximate}.
 * If it proves too rough for a checked solve or for the condition estimate, that call factorizes the matrix again,
 * tighter. Those calls, the determinant and the inertia likewise have an unstable factor {@linkplain #repairs() repaired}.
 * They may then throw what {@link Analysis#factorize} throws, which leaves no factor.
 */
public final class Factorization implements AutoCloseable {
    private final Instance instance;

    /** The caller's, until the values call for another. */
    private volatile Analysis analysis;

    Factorization(Analysis analysis, Instance instance) {
        this.analysis = analysis;
        this.instance = instance;
    }

    /**
     * Solves A·x = b for a real matrix, and refines x until it meets the tolerance.
     *
     * @throws IllegalArgumentException if the matrix is complex, or b has the wrong length or is not finite
     * @throws InaccurateSolutionException if x misses the tolerance
     */
    public double[] solve(double[] b) {
        return improving(factor -> factor.solver.solve(b));
    }

    /**
     * Replaces the factor by that of other values in the same pattern. This is the step of a Newton or a time loop. It starts
     * from the scaling and the pivots of the last values, and from the third call on it allocates nothing for as long as
     * those suit, which it tests each time. Calls under way are waited for.
     *
     * <p>If the values have no factor, the exception is that of {@link Analysis#factorize}. Solves then throw an
     * {@link IllegalStateException} until a later call succeeds.
     *
     * @throws IllegalArgumentException if the pattern differs, which leaves the old factor
     */
    public void refactorize(SparseMatrix a) {
        try {
            instance.refactorize(a);
        } catch (OutOfMemoryError error) {
            throw Heap.exhausted(error);
        }
    }

    /**
     * Like {@link #refactorize(SparseMatrix)}, straight from the caller's array, so that a step makes no matrix either.
     *
     * @param real a value for each of the layout's entries, in its order; the array is not retained
     * @throws IllegalArgumentException if the layout has another pattern or refuses the values, which leaves the old factor
     */
    public void refactorize(SparseLayout layout, double[] real) {
        take(layout, real, null);
    }

    /** Like {@link #refactorize(SparseLayout, double[])}, for complex values. */
    public void refactorize(SparseLayout layout, double[] real, double[] imaginary) {
        take(layout, real, Objects.requireNonNull(imaginary, "imaginary"));
    }

    private void take(SparseLayout layout, double[] real, double @Nullable [] imaginary) {
        try {
            instance.refactorize(layout, real, imaginary);
        } catch (OutOfMemoryError error) {
            throw Heap.exhausted(error);
        }
    }

    /**
     * Like {@link #solve(DenseMatrix, Transpose)}, for a real system and into the caller's array. Only the first few calls
     * allocate, unless refinement stalls. The two arrays may be one, and x is untouched if the call fails.
     *
     * @throws IllegalArgumentException if the matrix is complex, an array has the wrong length, or b is not finite
     */
    public void solve(double[] b, double[] x, Transpose transpose) {
        solveInto(b, null, x, null, transpose, true);
    }

    /** Like {@link #solve(double[], double[], Transpose)}, for complex vectors. */
    public void solve(double[] bReal, double[] bImaginary, double[] xReal, double[] xImaginary, Transpose transpose) {
        solveInto(
                bReal, Objects.requireNonNull(bImaginary), xReal, Objects.requireNonNull(xImaginary), transpose, true);
    }

    /** Like {@link #solveUnchecked(DenseMatrix, Transpose)}, with arrays as for {@link #solve(double[], double[], Transpose)}. */
    public void solveUnchecked(double[] b, double[] x, Transpose transpose) {
        solveInto(b, null, x, null, transpose, false);
    }

    /** Like {@link #solveUnchecked(double[], double[], Transpose)}, for complex vectors. */
    public void solveUnchecked(
            double[] bReal, double[] bImaginary, double[] xReal, double[] xImaginary, Transpose transpose) {
        solveInto(
                bReal, Objects.requireNonNull(bImaginary), xReal, Objects.requireNonNull(xImaginary), transpose, false);
    }

    private void solveInto(
            double[] bRe,
            double @Nullable [] bIm,
            double[] xRe,
            double @Nullable [] xIm,
            Transpose transpose,
            boolean checked) {

        requireOrder(bRe);
        requireOrder(bIm);
        requireOrder(xRe);
        requireOrder(xIm);
        try {
            instance.solve(bRe, bIm, xRe, xIm, transpose, checked);
        } catch (OutOfMemoryError error) {
            throw Heap.exhausted(error);
        }
    }

    private void requireOrder(double @Nullable [] vector) {
        if (vector != null && vector.length != analysis.order()) {
            throw new IllegalArgumentException(
                    "a vector has " + vector.length + " entries, and the matrix " + analysis.order() + " rows");
        }
    }

    /**
     * Overwrites columns of right-hand sides with their solutions, each checked as in {@link #solve(DenseMatrix, Transpose)}.
     * Entry (i, j) is at {@code i + j * leadingDimension}. For a complex matrix an entry is two numbers, the real part
     * and then the imaginary one, and the leading dimension counts entries. After the first few, a call of the same size allocates nothing,
     * unless refinement stalls.
     *
     * <p>The columns are overwritten 32 at a time. If such a block fails, it and the later ones are untouched, and
     * {@link InaccurateSolutionException#solution()} is for that block.
     *
     * @throws IllegalArgumentException if the columns do not fit or a value is not finite, which leaves all untouched
     */
    public void solve(double[] b, int columns, int leadingDimension, Transpose transpose) {
        solveInPlace(CallersColumns.ARRAY, b, columns, leadingDimension, transpose, true);
    }

    /** Like {@link #solve(double[], int, int, Transpose)}, from the buffer's position on, which does not move. */
    public void solve(DoubleBuffer b, int columns, int leadingDimension, Transpose transpose) {
        solveInPlace(CallersColumns.BUFFER, b, columns, leadingDimension, transpose, true);
    }

    /** Like {@link #solveUnchecked(DenseMatrix, Transpose)}, in place as for {@link #solve(double[], int, int, Transpose)}. */
    public void solveUnchecked(double[] b, int columns, int leadingDimension, Transpose transpose) {
        solveInPlace(CallersColumns.ARRAY, b, columns, leadingDimension, transpose, false);
    }

    /** Like {@link #solveUnchecked(double[], int, int, Transpose)}, from the buffer's position on, which does not move. */
    public void solveUnchecked(DoubleBuffer b, int columns, int leadingDimension, Transpose transpose) {
        solveInPlace(CallersColumns.BUFFER, b, columns, leadingDimension, transpose, false);
    }

    private <T> void solveInPlace(
            CallersColumns<T> kind, T b, int columns, int leadingDimension, Transpose transpose, boolean checked) {
        try {
            instance.solve(kind, b, columns, leadingDimension, Objects.requireNonNull(transpose, "transpose"), checked);
        } catch (OutOfMemoryError error) {
            throw Heap.exhausted(error);
        }
    }

    /** Solves A·X = B; see {@link #solve(DenseMatrix, Transpose)}. */
    public Solution solve(DenseMatrix b) {
        return solve(b, Transpose.NONE);
    }

    /**
     * Solves for each column of B, and refines each until it meets the tolerance. Many columns at once are much faster
     * than one at a time.
     *
     * @throws IllegalArgumentException if B has the wrong number of rows
     * @throws InaccurateSolutionException if a column misses the tolerance
     * @throws SingularMatrixException if a solution is so large that it shows the matrix to be singular to working
     *     precision, unless the options allow that
     */
    public Solution solve(DenseMatrix b, Transpose transpose) {
        return improving(factor -> factor.solver.solve(b, transpose));
    }

    /**
     * Solves for a sparse B, and returns the entries of X that are not zero. Each column is refined and checked as in
     * {@link #solve(DenseMatrix, Transpose)}, and takes time for the unknowns that it reaches alone. Those are few only if the
     * matrix falls into small independent parts or diagonal blocks. The first call copies the factor of such parts.
     *
     * @throws IllegalArgumentException if B has the wrong number of rows, or X has more entries than a matrix holds
     */
    public SparseMatrix solve(SparseMatrix b, Transpose transpose) {
        return improving(factor -> SparseSolver.solve(factor, b, transpose));
    }

    /**
     * Refines for at most so many solves after the first, and returns the best X with its errors, whatever they are. It
     * neither repairs the factor nor refuses a matrix as singular. This suits a caller that corrects itself, such as an
     * interior-point method.
     *
     * @throws IllegalArgumentException if B has the wrong number of rows, or the number of steps is negative
     * @throws InaccurateSolutionException if the solution overflows
     */
    public Solution solveBestEffort(DenseMatrix b, Transpose transpose, int mostSteps) {
        if (mostSteps < 0) {
            throw new IllegalArgumentException("the number of steps cannot be " + mostSteps);
        }
        return whileOpen(factor -> factor.solver.solveBestEffort(b, transpose, mostSteps));
    }

    /**
     * Solves with another matrix, which is near the factorized one, by iterating with this factor as the preconditioner.
     * That is cheaper than a new factorization for as long as {@link Solution#refinementSteps()} stays small.
     *
     * @param changed of the same order, with any pattern and symmetry
     * @throws IllegalArgumentException if a size does not fit
     * @throws InaccurateSolutionException if the matrix has changed too much for the iteration to reach the
     *     tolerance, or if the solution is over 10⁵ times as large as for the factorized matrix
     */
    public Solution solveChanged(SparseMatrix changed, DenseMatrix b) {
        return whileOpen(factor -> factor.solver.solveChanged(changed, b));
    }

    /**
     * Applies the factor's inverse once, with no refinement and no check of the residual. This is the fastest solve,
     * for callers who iterate themselves; an approximate factor then serves as their preconditioner.
     *
     * @throws IllegalArgumentException if B has the wrong number of rows
     * @throws InaccurateSolutionException if the solution overflows
     */
    public DenseMatrix solveUnchecked(DenseMatrix b, Transpose transpose) {
        return whileOpen(factor -> factor.solver.solveUnchecked(b, transpose));
    }

    /**
     * Returns some rows of A⁻¹·B for a sparse B, with no refinement and no check. The supernodal engine reads only the panels
     * between those unknowns, B's entries and the root of the tree; the column engine reads its whole factor.
     *
     * @param unknowns the rows of the result, in any order
     * @throws IllegalArgumentException if B has the wrong number of rows, or an unknown is out of range
     */
    public DenseMatrix solveUnchecked(SparseMatrix b, int[] unknowns) {
        int[] wanted = unknowns.clone();
        return whileOpen(factor -> SparseSolve.of(factor.numeric, b, wanted));
    }

    /**
     * Returns G⁻¹·B, or that for a transpose of G, where A = G·Gᴴ. It is one sweep, with no check. For white noise B,
     * {@link Transpose#CONJUGATE} gives samples whose covariance is A⁻¹. G is a triangle with its rows and columns permuted alike.
     *
     * @throws IllegalStateException unless the matrix is positive definite, and the options let it have a Cholesky factor
     * @throws SingularMatrixException as {@link #determinant()} does
     * @throws IllegalArgumentException if B has the wrong number of rows
     */
    public DenseMatrix solveHalf(DenseMatrix b, Transpose transpose) {
        return improving(Halves::existFor, factor -> Halves.of(factor).solve(b, transpose));
    }

    /**
     * Returns G·X, or that for a transpose of G, as for {@link #solveHalf}. It is one sweep and one product with A.
     *
     * @throws IllegalStateException also if the factor is mixed or of low rank
     */
    public DenseMatrix multiplyHalf(DenseMatrix x, Transpose transpose) {
        return improving(Halves::existFor, factor -> Halves.of(factor).multiply(x, transpose));
    }

    /** Returns a copy of the factor as plain matrices. In place of one of low rank, or an approximate one in blocks, the matrix is factorized again. */
    public TriangularFactors factors() {
        return improving(FactorExport::of);
    }

    /** Returns the diagonal of A⁻¹; see {@link #inverseAt}. */
    public SparseMatrix inverseDiagonal() {
        return improving(SelectedInverse::diagonal);
    }

    /** Returns A⁻¹ on the diagonal and on the stored positions of A + Aᵀ; see {@link #inverseAt}. */
    public SparseMatrix inverseOnPattern() {
        return improving(factor -> SelectedInverse.onPattern(factor, instance.matrix()));
    }

    /**
     * Returns the entries of A⁻¹ at the stored positions of a matrix, whose values are not looked at. The result is stored as
     * a triangle if that and the factorized matrix both are. It takes a few factorizations' time, and the factor's memory
     * once more. The diagonal of A⁻¹·A is tested on up to 2,000 columns.
     *
     * @throws IllegalArgumentException if the positions have another order
     * @throws SingularMatrixException as {@link #determinant()} does
     * @throws InaccurateSolutionException if the test fails even with larger pivots
     */
    public SparseMatrix inverseAt(SparseMatrix positions) {
        return improving(factor -> SelectedInverse.at(factor, positions));
    }

    /**
     * Returns the means to solve with A + U·Vᴴ, for one solve with each column of U and of V. This factorization stays as it is.
     *
     * @throws IllegalArgumentException if a size does not fit
     * @throws SingularMatrixException if the change makes the matrix singular, or cancels ten digits of it
     */
    public ChangedFactorization plus(SparseMatrix u, SparseMatrix v) {
        return new ChangedFactorization(Heap.guard(() -> Woodbury.of(instance, u, v)));
    }

    /**
     * Returns a bound on ‖x − A⁻¹·b‖ / ‖x‖ in the infinity norm, for the worst column of any solution X. As in LAPACK it
     * is an estimate, which is nearly always too large. It costs about five solves a column, and is infinite if the matrix
     * is singular to working precision.
     *
     * @throws IllegalArgumentException if a size does not fit
     */
    public double forwardErrorBound(DenseMatrix b, DenseMatrix x, Transpose transpose) {
        return improving(factor -> factor.solver.forwardErrorBound(b, x, transpose));
    }

    /**
     * Returns the largest pivot of the scaled matrix, whose largest entries are near 1. The factor has lost about as many
     * digits as this number has before its point.
     */
    public double pivotGrowth() {
        return instance.pivotGrowth();
    }

    /** Returns what had to be changed to get the present factor; nothing for nearly all matrices. */
    public Set<Repair> repairs() {
        return strategy().repairs(analysis.options());
    }

    /** Returns the method that was used; never {@code AUTO}. */
    public Method method() {
        return strategy().method();
    }

    /**
     * Returns the determinant, unless the factor is that of another matrix: approximate, or with perturbed pivots.
     *
     * @throws SingularMatrixException if the matrix is singular to working precision, unless the options allow that
     */
    public Optional<Determinant> determinant() {
        return improving(CheckedFactor::determinant);
    }

    /**
     * Returns the inertia, if the matrix is real symmetric or Hermitian, has a {@link #determinant()}, and LU was not
     * asked for. With regularization it is that of the regularized matrix.
     *
     * @throws SingularMatrixException as the determinant does
     */
    public Optional<Inertia> inertia() {
        return improving(Problem::isHermitian, CheckedFactor::inertia);
    }

    /**
     * Returns an estimate of the 1-norm condition number of the matrix after equilibration, which is what limits the
     * accuracy of a solution. The first call costs about five solves; with an approximate factor also a refined one,
     * and the estimate is rougher.
     */
    public double conditionEstimate() {
        return improving(CheckedFactor::conditionEstimate);
    }

    /**
     * Returns whether the condition number is so large that a solution may have no correct digit, however small its backward
     * error. {@link #forwardErrorBound} tells whether a given one has.
     */
    public boolean isIllConditioned() {
        return improving(CheckedFactor::isIllConditioned);
    }

    /** Returns the number of pivots that static pivoting or regularization replaced. */
    public int perturbedPivots() {
        return instance.perturbedPivots();
    }

    /** Returns the bytes that the factor's entries take. */
    public long factorBytes() {
        return whileOpen(factor -> factor.numeric.usage().bytes());
    }

    /** Returns the bytes that have gone to the {@linkplain Options.Builder#scratch scratch folder} for the present factor; 0 if it is on the heap. */
    public long bytesWritten() {
        return whileOpen(factor -> factor.numeric.usage().disk().written());
    }

    /** Returns whether the present factor is in single precision for answers in double, or has a block of low rank. */
    public boolean isApproximate() {
        return instance.summary().approximate();
    }

    /** Returns the options' precision, or {@code DOUBLE} once a mixed factor has been replaced. */
    public Precision precision() {
        return strategy().precision();
    }

    /** Returns the low-rank tolerance of the present factor, or 0. */
    public double lowRankTolerance() {
        return strategy().lowRank();
    }

    /** Returns how many factors proved too rough before the present one; at most 2. */
    public int discardedFactors() {
        return strategy().discarded();
    }

    /** Returns what the present factor took. */
    public Statistics statistics() {
        return whileOpen(CheckedFactor::statistics);
    }

    /** Returns what another factorization is predicted to take, if it delays the pivots that this one did. */
    public Prediction prediction() {
        return whileOpen(factor -> factor.analysis.prediction(factor.numeric));
    }

    /** Returns the tasks of this factorization, with where and when each ran; none if it was loaded. */
    public List<TracedTask> trace() {
        return instance.summary().trace().get();
    }

    /** Returns the matrix that was factorized last; after {@link #refactorize}, as a copy. */
    public SparseMatrix matrix() {
        return instance.matrix();
    }

    /**
     * Returns the analysis that this follows. It is the caller's, unless the values did not suit that: after placeholders,
     * this one is the better to keep. That of a loaded factor serves further matrices like any other.
     */
    public Analysis analysis() {
        AnalyzedMatrix followed = instance.summary().analysis();
        Analysis known = analysis;
        if (!known.analyzed.equals(followed)) {
            known = known.revised(followed);
            analysis = known;
        }
        return known;
    }

    /**
     * Writes the present factor, with its matrix and its analysis, for {@link Arak#load(Path)}. Other threads may solve
     * meanwhile.
     *
     * <p>The file is written whole or not at all, and with gzip if its name ends in {@code .gz}.
     */
    public void save(Path file) throws IOException {
        instance.requireOpen();
        OutputFile.write(file, this::save);
    }

    /** Writes the same bytes to a stream, which is flushed and left open. */
    public void save(OutputStream out) throws IOException {
        StoredFile.write(instance, out);
    }

    /** Waits for the solves under way, and hands the factor's memory back to the analysis. */
    @Override
    public void close() {
        instance.close();
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "Factorization[order=%d, method=%s, precision=%s, lowRankTolerance=%s, perturbedPivots=%d,"
                        + " discardedFactors=%d, repairs=%s]",
                analysis.order(),
                method(),
                precision(),
                lowRankTolerance(),
                perturbedPivots(),
                discardedFactors(),
                repairs());
    }

    private <T> T whileOpen(Function<CheckedFactor, T> work) {
        return Heap.guard(() -> instance.whileOpen(work));
    }

    private Strategy strategy() {
        return instance.summary().strategy();
    }

    private <T> T improving(Predicate<Problem> needed, Function<CheckedFactor, T> work) {
        return Heap.guard(() -> instance.improving(needed, work));
    }

    private <T> T improving(Function<CheckedFactor, T> work) {
        return Heap.guard(() -> instance.improving(work));
    }
}
