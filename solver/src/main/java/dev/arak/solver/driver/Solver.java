package dev.arak.solver.driver;

import dev.arak.Solution;
import dev.arak.Transpose;
import dev.arak.kernels.Form;
import dev.arak.kernels.factor.Sweep;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.DenseStorage;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Refusals;
import dev.arak.solver.machine.Lazy;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.memory.Spare;
import dev.arak.solver.refine.InverseNorm;
import dev.arak.solver.refine.Iterate;
import dev.arak.solver.refine.LinearSystem;
import dev.arak.solver.refine.LowRankChange;
import dev.arak.solver.refine.Refinement;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Results;
import dev.arak.solver.vectors.Vector;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Solves with one factor, refines, and judges the solutions. Thread-safe. */
public final class Solver {
    /** A solution is suspect if its size could excuse a residual of this share of the right-hand side. */
    private static final double SUSPICIOUS_SIZE = 1e-4;

    /** A change's errors are relative to |A| + |U|·|V|ᴴ. Refinement aims lower, since the sum's own moduli are somewhat less. */
    private static final int CHANGE_MARGIN = 4;

    /** The vectors that a column holds while it is refined. */
    private static final int VECTORS_PER_COLUMN = 6;

    final double tolerance;
    final Loops loops;
    private final CheckedFactor factor;
    private final Problem problem;
    private volatile @Nullable Spare<ArraySolver> arraySolvers;

    Solver(CheckedFactor factor) {
        this.factor = factor;
        problem = factor.problem;
        loops = factor.settings.loops();
        tolerance = factor.settings.options().tolerance();
    }

    Refinement refinement(Transpose transpose) {
        return new Refinement(system(transpose), problem.form() == Form.POTRF, factor.approximate, tolerance);
    }

    public Solution solve(DenseMatrix b, Transpose transpose) {
        return refine(
                refinement(transpose)::solve,
                (side, found) -> judge(side, found, transpose),
                b,
                false,
                sign(transpose));
    }

    /** The array is not copied, and nor is the one that is returned. */
    public double[] solve(double[] b) {
        if (problem.type().complex()) {
            throw new IllegalArgumentException("a complex matrix has a complex solution: pass b as a DenseMatrix");
        }
        return DenseStorage.of(solve(new DenseStorage(b.length, 1, b, null).seal(), Transpose.NONE)
                        .x())
                .real();
    }

    public Solution solveChanged(SparseMatrix changed, DenseMatrix b) {
        int order = problem.matrix().rows();
        if (changed.rows() != order || changed.columns() != order) {
            throw new IllegalArgumentException("the matrix is " + changed.rows() + " by " + changed.columns()
                    + ", and the factor " + order + " by " + order);
        }
        SparseMatrix a = changed.symmetry() == Symmetry.SKEW_SYMMETRIC ? changed.expanded() : changed;
        LinearSystem nearby = new LinearSystem(a, factor.numeric, false, loops);
        Refinement refinement = new Refinement(nearby, false, false, tolerance);
        return refine(
                block -> refinement.solveNearby(block, factor.system.scaledNorm() / nearby.scaledNorm()),
                this::judgeNearby,
                b,
                a.isComplex(),
                1);
    }

    /** The old factor vouches for a huge solution only if its own matrix is not singular. */
    private void judgeNearby(Vector b, Iterate found) {
        requireTolerance(found.strictError());
        if (isHuge(found)) {
            factor.requireNonsingular();
        }
    }

    /** Solves with the matrix plus a change that keeps it nonsingular, whose solutions come from this factor's by a correction. */
    public Solution solveCorrected(LowRankChange change, DenseMatrix b, BiConsumer<Column, Column> correction) {
        return refine(
                new Refinement(factor.system.plus(change, correction), false, false, tolerance / CHANGE_MARGIN)::solve,
                (side, found) -> {
                    requireTolerance(found.error());
                    if (isHuge(found)) {
                        factor.requireNonsingular();
                    }
                },
                b,
                change.isComplex(),
                1);
    }

    private boolean isHuge(Iterate found) {
        return found.growth * Math.sqrt(problem.epsilon()) > 1
                || found.growth * Math.max(problem.epsilon(), found.error()) > SUSPICIOUS_SIZE;
    }

    private void requireTolerance(double error) {
        if (error > tolerance) {
            throw Refusals.stalled(error, tolerance);
        }
    }

    /**
     * Beside a huge solution any residual is small. So if the matrix is ill-conditioned, such a one counts only where Skeel's
     * bound shows that it has correct digits. If the options allow a singular matrix, the normwise error has to do, since
     * refinement cannot converge.
     */
    void judge(Vector b, Iterate found, Transpose transpose) {
        boolean refuses = factor.settings.refusesSingular();

        boolean stuck = found.error() > tolerance && !factor.approximate;
        if (found.backwardError <= tolerance
                && (stuck || (refuses && (isHuge(found) || factor.looksSingular())))
                && factor.isIllConditioned()) {
            if (!refuses) {
                return;
            }
            if (factor.isSingular() || !(forwardError(b, found.x, transpose) < Conditioning.NO_DIGIT_LEFT)) {
                throw factor.singular();
            }
        }
        // Only a factor that has proved stable is believed where a row is excused.
        boolean believed =
                found.strictError() <= tolerance || (factor.isExact() && factor.diagnosis() == Diagnosis.SOUND);
        requireTolerance(believed ? found.error() : found.strictError());
    }

    private Solution refine(
            Function<List<Vector>, List<Iterate>> refinement,
            BiConsumer<Vector, Iterate> judge,
            DenseMatrix b,
            boolean complex,
            int sign) {
        DenseStorage x = solutionFor(b, complex);
        Heap.admit(VECTORS_PER_COLUMN * bytes(Math.min(b.columns(), Sweep.WIDEST), x.imaginary() != null), "the solve");
        double componentwise = 0;
        double[] convergence = {0};
        double worst = 0;
        int steps = 0;
        // A block at a time, which bounds the scratch space.
        for (int from = 0; from < b.columns(); from += Sweep.WIDEST) {
            int to = Math.min(b.columns(), from + Sweep.WIDEST);
            List<Vector> block = Column.of(DenseStorage.of(b), from, to, sign).stream()
                    .map(column -> column.read(x.imaginary() != null, loops))
                    .toList();
            List<Column> targets = Column.of(x, from, to, sign);
            List<Iterate> solutions = refinement.apply(block);
            for (int k = 0; k < block.size(); k++) {
                Iterate found = solutions.get(k);
                judge.accept(block.get(k), found);
                componentwise = Math.max(componentwise, found.componentwiseError);
                convergence = found.backwardError >= worst ? found.history() : convergence;
                worst = Math.max(worst, found.backwardError);
                steps = Math.max(steps, found.steps);
                targets.get(k).write(found.x);
            }
        }
        return new Solution(x.seal(), convergence, componentwise, steps, tolerance);
    }

    /** Solves from and into the caller's arrays, which for a real vector have no imaginary parts. */
    void solve(
            double[] bRe,
            double @Nullable [] bIm,
            double[] xRe,
            double @Nullable [] xIm,
            Transpose transpose,
            boolean checked) {
        if (xIm == null && problem.type().complex()) {
            throw new IllegalArgumentException(
                    "a complex matrix has a complex solution: pass arrays for the imaginary parts too");
        }
        Spare<ArraySolver> spare = arraySolvers;
        if (spare == null) {
            spare = new Spare<>();
            arraySolvers = spare;
        }
        ArraySolver solver = spare.take();
        if (solver == null || solver.isComplex() != (xIm != null)) {
            solver = new ArraySolver(this, problem.matrix().rows(), xIm != null);
        }
        solver.load(bRe, bIm, transpose);
        solver.store(checked ? solver.solve(transpose) : solver.solveUnchecked(transpose), xRe, xIm, transpose);
        spare.keep(solver);
    }

    public DenseMatrix solveUnchecked(DenseMatrix b, Transpose transpose) {
        requireRows(b);
        Lazy<DenseStorage> x = new Lazy<>(() -> solutionFor(b, false));
        system(transpose)
                .solve(
                        Column.of(DenseStorage.of(b), 0, b.columns(), sign(transpose)),
                        () -> Column.of(x.get(), 0, b.columns(), sign(transpose)));
        return Results.sealed(x.get());
    }

    /** The worst column's bound. */
    public double forwardErrorBound(DenseMatrix b, DenseMatrix x, Transpose transpose) {
        requireRows(b);
        if (x.rows() != b.rows() || x.columns() != b.columns()) {
            throw new IllegalArgumentException("the solution is " + x.rows() + " by " + x.columns()
                    + ", and the right-hand side " + b.rows() + " by " + b.columns());
        }
        if (factor.isSingular()) {
            return Double.POSITIVE_INFINITY;
        }
        boolean complex = problem.type().complex() || b.isComplex() || x.isComplex();
        Heap.admit(VECTORS_PER_COLUMN * bytes(1, complex), "the error bound");
        List<Column> sides = Column.of(DenseStorage.of(b), 0, b.columns(), sign(transpose));
        List<Column> solutions = Column.of(DenseStorage.of(x), 0, b.columns(), sign(transpose));
        double worst = 0;
        for (int k = 0; k < b.columns(); k++) {
            worst = Math.max(
                    worst,
                    forwardError(
                            sides.get(k).read(complex, loops), solutions.get(k).read(complex, loops), transpose));
        }
        return worst;
    }

    private double forwardError(Vector b, Vector x, Transpose transpose) {
        LinearSystem other = transpose == Transpose.NONE ? factor.transposed : factor.system;
        return InverseNorm.forwardError(
                system(transpose), inverse(system(transpose)), inverse(other), problem.isHermitian(), b, x);
    }

    /** A factor that is not faithful cannot stand for the inverse without refinement. */
    private UnaryOperator<Vector> inverse(LinearSystem of) {
        if (factor.isFaithful()) {
            return of::solve;
        }
        Refinement refinement = new Refinement(of, problem.form() == Form.POTRF, false, tolerance);
        return b -> refinement.solve(List.of(b)).get(0).x.copy();
    }

    LinearSystem system(Transpose transpose) {
        return transpose == Transpose.NONE ? factor.system : factor.transposed;
    }

    /** conj(M)·x = b is M·conj(x) = conj(b). So Aᴴ comes from Aᵀ, and a Hermitian matrix's transpose from itself. */
    int sign(Transpose transpose) {
        return transpose == (problem.isHermitian() ? Transpose.PLAIN : Transpose.CONJUGATE) ? -1 : 1;
    }

    private void requireRows(DenseMatrix b) {
        if (b.rows() != problem.matrix().rows()) {
            throw new IllegalArgumentException("the right-hand side has " + b.rows() + " rows, and the matrix "
                    + problem.matrix().rows());
        }
    }

    private DenseStorage solutionFor(DenseMatrix b, boolean complex) {
        requireRows(b);
        return Results.room(b.rows(), b.columns(), complex || problem.type().complex() || b.isComplex());
    }

    private long bytes(int columns, boolean complex) {
        return (long) problem.matrix().rows() * columns * Double.BYTES * (complex ? 2 : 1);
    }
}
