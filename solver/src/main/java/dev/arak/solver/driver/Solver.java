package dev.arak.solver.driver;

import dev.arak.InaccurateSolutionException;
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
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Solves with one factor, refines, and judges the solutions. Thread-safe. */
public final class Solver {
    /** A solution is suspect if its size could excuse a residual of this share of the right-hand side. */
    private static final double SUSPICIOUS_SIZE = 1e-4;

    /** A change's errors are relative to |A| + |U|·|V|ᴴ. Refinement aims lower, since the sum's own moduli are somewhat less. */
    private static final int CHANGE_MARGIN = 4;

    private static final int VECTORS_OF_A_BOUND = 6;

    final double tolerance;
    final Loops loops;
    private final CheckedFactor factor;
    private final Problem problem;
    private final Spare<Workspace> workspaces = new Spare<>();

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
        return solve(b, transpose, Integer.MAX_VALUE, (side, found) -> judge(side, found, transpose));
    }

    /** Whatever so many steps of refinement reach. */
    public Solution solveBestEffort(DenseMatrix b, Transpose transpose, int mostSteps) {
        return solve(b, transpose, mostSteps, (side, found) -> {});
    }

    private Solution solve(DenseMatrix b, Transpose transpose, int mostSteps, BiConsumer<Column, Iterate> judge) {
        Workspace workspace = workspace(problem.type().complex() || b.isComplex());
        Solution solution = refine(
                (block, meanwhile) -> workspace.refinement(transpose).solve(block, mostSteps, meanwhile),
                judge,
                b,
                false,
                sign(transpose));
        workspaces.keep(workspace);
        return solution;
    }

    private Workspace workspace(boolean complex) {
        Workspace kept = workspaces.take();
        return kept != null && kept.complex == complex
                ? kept
                : new Workspace(this, problem.matrix().rows(), complex);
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
                (block, meanwhile) -> refinement.solveNearby(block, factor.system.scaledNorm() / nearby.scaledNorm()),
                this::judgeNearby,
                b,
                a.isComplex(),
                1);
    }

    /** The old factor vouches for a huge solution only if its own matrix is not singular. */
    private void judgeNearby(Column b, Iterate found) {
        requireTolerance(found.strictError());
        if (isHuge(found)) {
            factor.requireNonsingular();
        }
    }

    /** Solves with the matrix plus a change that keeps it nonsingular, whose solutions come from this factor's by a correction. */
    public Solution solveCorrected(LowRankChange change, DenseMatrix b, BiConsumer<Column, Column> correction) {
        Refinement refinement =
                new Refinement(factor.system.plus(change, correction), false, false, tolerance / CHANGE_MARGIN);
        return refine(
                (block, meanwhile) -> refinement.solve(block),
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
        return isHuge(found.growth, found.error());
    }

    private boolean isHuge(double growth, double error) {
        return growth * Math.sqrt(problem.epsilon()) > 1
                || growth * Math.max(problem.epsilon(), error) > SUSPICIOUS_SIZE;
    }

    /** Whether a solution that meets the tolerance in every row needs no more tests, given its ‖C⁻¹·x‖ / ‖R·b‖. */
    public boolean vouchesFor(double ratio, Transpose transpose) {
        return !factor.settings.refusesSingular()
                || !(isHuge(ratio * system(transpose).scaledNorm(), tolerance) || factor.looksSingular())
                || !factor.isIllConditioned();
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
    private void judge(Column b, Iterate found, Transpose transpose) {
        boolean refuses = factor.settings.refusesSingular();

        boolean stuck = found.error() > tolerance && !factor.approximate;
        if (found.backwardError <= tolerance
                && (stuck || (refuses && (isHuge(found) || factor.looksSingular())))
                && factor.isIllConditioned()) {
            if (!refuses) {
                return;
            }
            if (factor.isSingular()
                    || !(forwardError(b.read(b.isComplex(), loops), found.x, transpose) < Conditioning.NO_DIGIT_LEFT)) {
                throw factor.singular();
            }
        }
        // Only a factor that has proved stable is believed where a row is excused.
        boolean believed =
                found.strictError() <= tolerance || (factor.isExact() && factor.diagnosis() == Diagnosis.SOUND);
        requireTolerance(believed ? found.error() : found.strictError());
    }

    /** Judges the solutions for the columns of a workspace, and allocates only if one fails. */
    void judge(List<Column> b, List<Iterate> found, Transpose transpose) {
        try {
            for (int k = 0; k < b.size(); k++) {
                judge(b.get(k), found.get(k), transpose);
            }
        } catch (InaccurateSolutionException miss) {
            Findings findings =
                    new Findings(b.get(0).length(), b.size(), b.get(0).isComplex(), sign(transpose), tolerance, loops);
            findings.add(found);
            throw findings.failure(miss);
        }
    }

    private Solution refine(
            BiFunction<List<Column>, Runnable, List<Iterate>> refinement,
            BiConsumer<Column, Iterate> judge,
            DenseMatrix b,
            boolean complex,
            int sign) {
        requireRows(b.rows());
        boolean isComplex = complex || problem.type().complex() || b.isComplex();
        Findings findings = new Findings(b.rows(), b.columns(), isComplex, sign, tolerance, loops);
        // A block at a time, which bounds the scratch space.
        for (int from = 0; from < b.columns(); from += Sweep.WIDEST) {
            List<Column> block = Column.of(DenseStorage.of(b), from, Math.min(b.columns(), from + Sweep.WIDEST), sign);
            if (isComplex && !b.isComplex()) {
                Heap.admit(block.size() * bytes(true), "the solve");
                block.replaceAll(column -> column.read(true, loops).column);
            }
            List<Iterate> solutions = refinement.apply(block, findings::makeRoom);
            for (int k = 0; k < block.size(); k++) {
                try {
                    judge.accept(block.get(k), solutions.get(k));
                } catch (InaccurateSolutionException miss) {
                    // The other columns are worth solving only if no better factor will come.
                    if (from + block.size() < b.columns() && factor.blame() != Diagnosis.SOUND) {
                        throw miss;
                    }
                    findings.add(miss);
                }
            }
            findings.add(solutions);
        }
        return findings.solution();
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
        Workspace workspace = workspace(xIm != null);
        workspace.solve(bRe, bIm, xRe, xIm, transpose, checked);
        workspaces.keep(workspace);
    }

    /** Solves in place for up to {@link Sweep#WIDEST} of the caller's columns, from the first on. */
    <T> void solve(
            CallersColumns<T> kind,
            T columns,
            int first,
            int count,
            int leadingDimension,
            Transpose transpose,
            boolean checked) {
        int gap = leadingDimension * (problem.type().complex() ? 2 : 1);
        Workspace workspace = workspace(problem.type().complex());
        workspace.solve(kind, columns, first * gap, count, gap, transpose, checked);
        workspaces.keep(workspace);
    }

    public DenseMatrix solveUnchecked(DenseMatrix b, Transpose transpose) {
        requireRows(b.rows());
        Lazy<DenseStorage> x = new Lazy<>(() -> solutionFor(b));
        system(transpose)
                .solve(
                        Column.of(DenseStorage.of(b), 0, b.columns(), sign(transpose)),
                        () -> Column.of(x.get(), 0, b.columns(), sign(transpose)));
        return Results.sealed(x.get());
    }

    /** The worst column's bound. */
    public double forwardErrorBound(DenseMatrix b, DenseMatrix x, Transpose transpose) {
        requireRows(b.rows());
        if (x.rows() != b.rows() || x.columns() != b.columns()) {
            throw new IllegalArgumentException("the solution is " + x.rows() + " by " + x.columns()
                    + ", and the right-hand side " + b.rows() + " by " + b.columns());
        }
        if (factor.isSingular()) {
            return Double.POSITIVE_INFINITY;
        }
        boolean complex = problem.type().complex() || b.isComplex() || x.isComplex();
        Heap.admit(VECTORS_OF_A_BOUND * bytes(complex), "the error bound");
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
        return b -> refinement.solve(List.of(b.column)).get(0).x.copy();
    }

    LinearSystem system(Transpose transpose) {
        return transpose == Transpose.NONE ? factor.system : factor.transposed;
    }

    /** conj(M)·x = b is M·conj(x) = conj(b). So Aᴴ comes from Aᵀ, and a Hermitian matrix's transpose from itself. */
    public int sign(Transpose transpose) {
        return transpose == (problem.isHermitian() ? Transpose.PLAIN : Transpose.CONJUGATE) ? -1 : 1;
    }

    public void requireRows(int rows) {
        if (rows != problem.matrix().rows()) {
            throw new IllegalArgumentException("the right-hand side has " + rows + " rows, and the matrix "
                    + problem.matrix().rows());
        }
    }

    private DenseStorage solutionFor(DenseMatrix b) {
        return Results.room(b.rows(), b.columns(), problem.type().complex() || b.isComplex());
    }

    private long bytes(boolean complex) {
        return (long) problem.matrix().rows() * Double.BYTES * (complex ? 2 : 1);
    }
}
