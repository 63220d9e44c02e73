package dev.arak;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.OutputFile;
import dev.arak.matrix.SparseLayout;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.driver.Factored;
import dev.arak.solver.driver.HeldFactor;
import dev.arak.solver.driver.Transposition;
import dev.arak.solver.engine.Failure;
import dev.arak.solver.engine.Remedy;
import dev.arak.solver.io.StoredFile;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.uses.Halves;
import dev.arak.solver.uses.PlainFactors;
import dev.arak.solver.uses.SelectedInverse;
import dev.arak.solver.uses.SparseSolve;
import dev.arak.solver.uses.Woodbury;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A factorized matrix. Any number of threads may use it at once. After {@link #close()}, whatever needs the factor
 * throws an {@link IllegalStateException}.
 *
 * <p>With {@link Precision#MIXED} or {@link Options.Builder#lowRank} the factor is {@linkplain #isApproximate() approximate}.
 * If it proves too rough for a checked solve or for the condition estimate, that call factorizes the matrix again,
 * tighter. Those calls, the determinant and the inertia likewise have an unstable factor {@linkplain #repairs() repaired}.
 * They may then throw what {@link Analysis#factorize} throws, which closes this object.
 */
public final class Factorization implements AutoCloseable {
    private final Analysis analysis;
    private final HeldFactor held;

    Factorization(Analysis analysis, HeldFactor held) {
        this.analysis = analysis;
        this.held = held;
    }

    /**
     * Solves A·x = b for a real matrix, and refines x until it meets the tolerance.
     *
     * @throws IllegalArgumentException if the matrix is complex, or b has the wrong length or is not finite
     * @throws InaccurateSolutionException if x misses the tolerance
     */
    public double[] solve(double[] b) {
        if (held.summary().problem().type().complex()) {
            throw new IllegalArgumentException("a complex matrix has a complex solution: pass b as a DenseMatrix");
        }
        return solve(DenseMatrix.of(b.length, 1, b)).x().realColumn(0);
    }

    /**
     * Replaces the factor by that of other values in the same pattern. This is the step of a Newton or a time loop. From
     * the third call with one layout on, it allocates nothing for as long as the last scaling and pivots suit the values,
     * which it tests each time. Solves under way are waited for.
     *
     * <p>If the values have no factor, the exception is that of {@link Analysis#factorize}. Solves then throw an
     * {@link IllegalStateException} until a later call succeeds.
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
            held.refactorize(layout, real, imaginary);
        } catch (Failure failure) {
            throw SolverException.of(failure);
        } catch (OutOfMemoryError error) {
            throw SolverException.of(Heap.exhausted(error));
        }
    }

    /**
     * Like {@link #solve(DenseMatrix, Transpose)}, for a real system and into the caller's array. Only the first call
     * allocates, unless refinement stalls. The two arrays may be one, and x is untouched if the call fails.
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
        if (xIm == null && held.summary().problem().type().complex()) {
            throw new IllegalArgumentException(
                    "a complex matrix has a complex solution: pass arrays for the imaginary parts too");
        }
        requireOrder(bRe);
        requireOrder(bIm);
        requireOrder(xRe);
        requireOrder(xIm);
        try {
            held.solve(bRe, bIm, xRe, xIm, transposition(transpose), checked);
        } catch (Failure failure) {
            throw SolverException.of(failure);
        } catch (OutOfMemoryError error) {
            throw SolverException.of(Heap.exhausted(error));
        }
    }

    private void requireOrder(double @Nullable [] vector) {
        if (vector != null && vector.length != analysis.order()) {
            throw new IllegalArgumentException(
                    "a vector has " + vector.length + " entries, and the matrix " + analysis.order() + " rows");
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
        return new Solution(SolverException.translating(() -> held.solve(b, transposition(transpose))));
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
        return new Solution(whileOpen(factored -> factored.solveChanged(changed, b)));
    }

    /**
     * Applies the factor's inverse once, with no refinement and no check of the residual. This is the fastest solve,
     * for callers who iterate themselves; an approximate factor then serves as their preconditioner.
     *
     * @throws IllegalArgumentException if B has the wrong number of rows
     * @throws InaccurateSolutionException if the solution overflows
     */
    public DenseMatrix solveUnchecked(DenseMatrix b, Transpose transpose) {
        return whileOpen(factored -> factored.solveUnchecked(b, transposition(transpose)));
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
        return whileOpen(factored -> SparseSolve.of(factored.factor, b, wanted));
    }

    /**
     * Returns G⁻¹·B, or that for a transpose of G, where A = G·Gᴴ. It is one sweep, with no check. For white noise B,
     * {@link Transpose#CONJUGATE} gives samples whose covariance is A⁻¹. G is a triangle with its rows and columns permuted alike.
     *
     * @throws IllegalStateException unless this is a Cholesky factor of a positive definite matrix
     * @throws IllegalArgumentException if B has the wrong number of rows
     */
    public DenseMatrix solveHalf(DenseMatrix b, Transpose transpose) {
        return whileOpen(factored -> factored.derived(Halves.class, Halves::new)
                .solve(b, transpose != Transpose.NONE, transpose == Transpose.PLAIN ? -1 : 1));
    }

    /**
     * Returns G·X, or that for a transpose of G, as for {@link #solveHalf}. It is one sweep and one product with A.
     *
     * @throws IllegalStateException also if the factor is mixed or of low rank
     */
    public DenseMatrix multiplyHalf(DenseMatrix x, Transpose transpose) {
        return whileOpen(factored -> factored.derived(Halves.class, Halves::new)
                .multiply(x, transpose != Transpose.NONE, transpose == Transpose.PLAIN ? -1 : 1));
    }

    /** Returns a copy of the factor as plain matrices. One that is block triangular or of low rank has no such form, so the matrix is then factorized again. */
    public TriangularFactors factors() {
        return new TriangularFactors(
                SolverException.translating(() -> PlainFactors.of(held, analysis.analyzed.settings)));
    }

    /** Returns the diagonal of A⁻¹; see {@link #inverseAt}. */
    public SparseMatrix inverseDiagonal() {
        return SolverException.translating(() -> SelectedInverse.diagonal(held, analysis.analyzed.settings));
    }

    /** Returns A⁻¹ on the diagonal and on the stored positions of A + Aᵀ; see {@link #inverseAt}. */
    public SparseMatrix inverseOnPattern() {
        return SolverException.translating(() -> SelectedInverse.onPattern(held, analysis.analyzed.settings));
    }

    /**
     * Returns the entries of A⁻¹ at the stored positions of a matrix, whose values are not looked at. The result is stored as
     * a triangle if that and the factorized matrix both are. It takes a few factorizations' time, and the factor's memory
     * once more. The diagonal of A⁻¹·A is tested on up to 2,000 columns.
     *
     * @throws IllegalArgumentException if the positions have another order
     * @throws InaccurateSolutionException if the test fails even with larger pivots
     */
    public SparseMatrix inverseAt(SparseMatrix positions) {
        return SolverException.translating(() -> SelectedInverse.at(held, analysis.analyzed.settings, positions));
    }

    /**
     * Returns the means to solve with A + U·Vᴴ, for one solve with each column of U. This factorization stays as it is.
     *
     * @throws IllegalArgumentException if a size does not fit
     * @throws SingularMatrixException if the change makes the matrix singular, or cancels ten digits of it
     */
    public ChangedFactorization plus(SparseMatrix u, SparseMatrix v) {
        return new ChangedFactorization(new Woodbury(held, analysis.analyzed.settings)).plus(u, v);
    }

    /** Returns a bound on ‖x − A⁻¹·b‖ / ‖x‖ in the infinity norm, for the worst column of any solution X. As in LAPACK it
     * is an estimate, which is nearly always too large. It costs about five solves a column, and is infinite if the matrix
     * {@linkplain #isIllConditioned() is singular to working precision}.
     *
     * @throws IllegalArgumentException if a size does not fit
     */
    public double forwardErrorBound(DenseMatrix b, DenseMatrix x, Transpose transpose) {
        return SolverException.translating(() -> held.forwardErrorBound(b, x, transposition(transpose)));
    }

    /**
     * Returns the largest pivot of the scaled matrix, whose largest entries are near 1. The factor has lost about as many
     * digits as this number has before its point.
     */
    public double pivotGrowth() {
        return held.summary().counts().largest();
    }

    /** Returns what had to be changed to get the present factor; nothing for nearly all matrices. */
    public Set<Repair> repairs() {
        Remedy remedy = held.summary().problem().remedy();
        Set<Repair> repairs = EnumSet.noneOf(Repair.class);
        if (remedy.delays()) {
            repairs.add(Repair.DELAYED_PIVOTS);
        }
        if (remedy.mildScaling() != null) {
            repairs.add(Repair.MILDER_SCALING);
        }
        if (remedy.threshold() > analysis.options().pivotThreshold()) {
            repairs.add(Repair.STRICTER_THRESHOLD);
        }
        if (remedy.crowding() == Remedy.Crowding.RELAXED) {
            repairs.add(Repair.RELAXED_THRESHOLD);
        }
        if (remedy.rook()) {
            repairs.add(Repair.ROOK_PIVOTING);
        }
        return repairs;
    }

    /** Returns the method that was used; never {@code AUTO}. */
    public Method method() {
        return Method.valueOf(held.summary().problem().method().name());
    }

    /** Returns the determinant, unless the factor is that of another matrix: approximate, or with perturbed pivots. */
    public Optional<Determinant> determinant() {
        return improving(Factored::determinant)
                .map(polar -> new Determinant(polar.logAbs(), polar.phaseReal(), polar.phaseImaginary()));
    }

    /** Returns the inertia, if the matrix was factorized as real symmetric or Hermitian and has a {@link #determinant()}. With regularization it is that of the regularized matrix. */
    public Optional<Inertia> inertia() {
        return improving(Factored::negativeEigenvalues)
                .map(negative -> new Inertia(analysis.order() - negative, negative));
    }

    /**
     * Returns an estimate of the 1-norm condition number of the matrix after equilibration, which is what limits the
     * accuracy of a solution. The first call costs about five solves; with an approximate factor also a refined one,
     * and the estimate is rougher.
     */
    public double conditionEstimate() {
        return SolverException.translating(held::conditionEstimate);
    }

    /**
     * Returns whether the matrix is singular to working precision: then a solution may have no correct digit, however
     * small its backward error.
     */
    public boolean isIllConditioned() {
        return SolverException.translating(held::isIllConditioned);
    }

    /** Returns the number of 2×2 pivots. */
    public int twoByTwoPivots() {
        return held.summary().counts().twoByTwo();
    }

    /** Returns the number of unknowns that were eliminated later than planned, for want of a stable pivot. */
    public int delayedPivots() {
        return held.summary().counts().delayed();
    }

    /** Returns the number of pivots that static pivoting or regularization replaced. */
    public int perturbedPivots() {
        return held.summary().counts().perturbed();
    }

    /** Returns the bytes that the factor's entries take. */
    public long factorBytes() {
        return whileOpen(factored -> factored.factor.bytes());
    }

    /** Returns the bytes that have gone to the {@linkplain Options.Builder#scratch scratch folder} for the present factor; 0 if it is on the heap. */
    public long bytesWritten() {
        return whileOpen(factored -> factored.factor.traffic().written());
    }

    /** Returns the bytes that have been read from there, by the factorization and by all that has used it. */
    public long bytesRead() {
        return whileOpen(factored -> factored.factor.traffic().read());
    }

    /** Returns whether the present factor is in single precision for answers in double, or has a block of low rank. */
    public boolean isApproximate() {
        return held.summary().approximate();
    }

    /** Returns the options' precision, or {@code DOUBLE} once a mixed factor has been replaced. */
    public Precision precision() {
        return held.summary().problem().approximation().mixed()
                ? Precision.MIXED
                : held.summary().problem().type().single() ? Precision.SINGLE : Precision.DOUBLE;
    }

    /** Returns the low-rank tolerance of the present factor, or 0. */
    public double lowRankTolerance() {
        return held.summary().problem().approximation().lowRank();
    }

    /** Returns how many factors proved too rough before the present one; at most 2. */
    public int discardedFactors() {
        return held.summary().problem().approximation().attempt();
    }

    /** Returns the part of {@link #factorBytes()} that each rank holds. Without the module {@code arak-mpi} there is one rank. */
    public long[] factorBytesByRank() {
        return whileOpen(factored -> factored.factor.bytesByRank());
    }

    /** Returns the bytes that the ranks sent each other to make the factor. */
    public long bytesSent() {
        return whileOpen(factored -> factored.factor.bytesSent());
    }

    /** Returns what {@link #factorBytes()} would be with no block compressed and no pivot delayed. */
    public long fullRankBytes() {
        return held.plan().symbolic.fullRankBytes(held.summary().problem());
    }

    /** Returns the real floating-point operations that compression has saved, less those that it took. */
    public double savedOperations() {
        return whileOpen(factored -> (double) factored.factor.savedOperations());
    }

    /** Returns the tasks of this factorization, with where and when each ran; none if it was loaded. */
    public List<TracedTask> trace() {
        return TracedTask.of(held.summary().trace().get());
    }

    /** Returns the real floating-point operations of this factorization, with no block compressed and no pivot delayed. */
    public double operations() {
        return held.summary().problem().operations(analysis.flops());
    }

    /** Returns the matrix that was factorized last; after {@link #refactorize}, as a copy. */
    public SparseMatrix matrix() {
        return held.matrix();
    }

    /** Returns the analysis that this follows. That of a loaded factor serves further matrices like any other. */
    public Analysis analysis() {
        return analysis;
    }

    /**
     * Writes the present factor, with its matrix and its analysis, for {@link Arak#load(Path)}. Other threads may solve
     * meanwhile.
     *
     * <p>The file is written whole or not at all, and with gzip if its name ends in {@code .gz}.
     */
    public void save(Path file) throws IOException {
        held.requireOpen();
        OutputFile.write(file, this::save);
    }

    /** Writes the same bytes to a stream, which is flushed and left open. */
    public void save(OutputStream out) throws IOException {
        StoredFile.write(analysis.analyzed, held, out);
    }

    /** Waits for the solves under way, and hands the factor's memory back to the analysis. */
    @Override
    public void close() {
        held.close();
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "Factorization[order=%d, method=%s, precision=%s, lowRankTolerance=%s, twoByTwoPivots=%d, delayedPivots=%d,"
                        + " perturbedPivots=%d, discardedFactors=%d, repairs=%s]",
                analysis.order(),
                method(),
                precision(),
                lowRankTolerance(),
                twoByTwoPivots(),
                delayedPivots(),
                perturbedPivots(),
                discardedFactors(),
                repairs());
    }

    private <T> T whileOpen(Function<Factored, T> work) {
        return SolverException.translating(() -> held.whileOpen(work));
    }

    private <T> T improving(Function<Factored, T> work) {
        return SolverException.translating(() -> held.improving(work));
    }

    private static Transposition transposition(Transpose transpose) {
        return switch (transpose) {
            case NONE -> Transposition.NONE;
            case PLAIN -> Transposition.PLAIN;
            case CONJUGATE -> Transposition.CONJUGATE;
        };
    }
}
