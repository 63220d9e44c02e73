package dev.arak.solver.driver;

import dev.arak.kernels.Form;
import dev.arak.kernels.PivotCounts;
import dev.arak.kernels.PivotProduct;
import dev.arak.kernels.factor.Sweep;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.DenseStorage;
import dev.arak.solver.engine.Failure;
import dev.arak.solver.engine.Fallback;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Numerics;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Remedy;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.memory.Spare;
import dev.arak.solver.refine.InverseNorm;
import dev.arak.solver.refine.Iterate;
import dev.arak.solver.refine.LinearSystem;
import dev.arak.solver.refine.Refinement;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Vector;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One finished factor with its matrix, and what can be computed from the two. Thread-safe until it is recycled. */
public final class Factored {

    /** A solution is suspect if its size could excuse a residual of this share of the right-hand side. */
    private static final double SUSPICIOUS_SIZE = 1e-4;

    /** The vectors that a column holds while it is refined. */
    private static final int VECTORS_PER_COLUMN = 6;

    public final NumericFactor factor;
    final Problem problem;
    final PivotCounts counts = new PivotCounts();

    /** Whether the factor has lost more than the rounding of the precision that was asked for. */
    final boolean approximate;

    Soundness soundness;

    /** Set once every remedy has been tried, and this is the best that they gave. */
    volatile boolean isLastResort;

    private final Numerics numerics;
    final Loops loops;
    final double tolerance;
    private final LinearSystem system;
    private final LinearSystem transposed;
    private volatile @Nullable Spare<ArraySolver> arraySolvers;
    private volatile @Nullable Object derived;

    Factored(NumericFactor factor, Settings settings) {
        this.factor = factor;
        problem = factor.problem();
        loops = settings.loops();
        numerics = settings.numerics();
        tolerance = numerics.tolerance();
        factor.count(counts);
        approximate = problem.approximation().mixed() || factor.isCompressed();
        system = new LinearSystem(problem.matrix(), factor, false, loops);
        transposed = problem.isGeneral() ? new LinearSystem(problem.matrix(), factor, true, loops) : system;
        soundness = new Soundness(factor, counts, system, transposed, loops);
    }

    /** As {@link NumericFactor#refill()}, and forgets what was known of the old values. */
    boolean refill() {
        if (!factor.refill()) {
            return false;
        }
        factor.count(counts);
        derived = null;
        system.forgetNorms();
        transposed.forgetNorms();
        soundness = soundness.isUntouched() ? soundness : new Soundness(factor, counts, system, transposed, loops);
        return true;
    }

    Refinement refinement(Transposition transpose) {
        return new Refinement(system(transpose), problem.form() == Form.POTRF, approximate, tolerance);
    }

    Solved solve(DenseMatrix b, Transposition transpose) {
        return refine(refinement(transpose)::solve, this::judge, b, solutionFor(b, false), sign(transpose));
    }

    public Solved solveChanged(SparseMatrix changed, DenseMatrix b) {
        int order = problem.matrix().rows();
        if (changed.rows() != order || changed.columns() != order) {
            throw new IllegalArgumentException("the matrix is " + changed.rows() + " by " + changed.columns()
                    + ", and the factor " + order + " by " + order);
        }
        SparseMatrix a = changed.symmetry() == Symmetry.SKEW_SYMMETRIC ? changed.expanded() : changed;
        LinearSystem nearby = new LinearSystem(a, factor, false, loops);
        Refinement refinement = new Refinement(nearby, false, false, tolerance);
        return refine(
                block -> refinement.solveNearby(block, system.scaledNorm() / nearby.scaledNorm()),
                iterate -> requireTolerance(iterate.strictError()),
                b,
                solutionFor(b, a.isComplex()),
                1);
    }

    /** Solves with another matrix, whose solutions come from this factor's by a correction. */
    public Solved solveCorrected(SparseMatrix a, DenseMatrix b, Consumer<Column> correction) {
        Refinement refinement = new Refinement(
                new LinearSystem(a, factor, false, loops).correctedBy(correction), false, false, tolerance);
        return refine(
                refinement::solve,
                iterate -> {
                    requireTolerance(iterate.error());
                    if (iterate.growth * Math.max(Math.ulp(1.0), iterate.error()) > SUSPICIOUS_SIZE
                            && !numerics.allowIllConditioned()) {
                        throw Failure.inaccurate(
                                "the changed matrix is nearly singular; factorize it", iterate.relativeResidual);
                    }
                },
                b,
                solutionFor(b, a.isComplex()),
                1);
    }

    /** What is derived from the factor once, and kept until it changes. */
    public synchronized <T> T derived(Class<T> kind, Function<NumericFactor, T> derivation) {
        if (!kind.isInstance(derived)) {
            derived = derivation.apply(factor);
        }
        return kind.cast(Objects.requireNonNull(derived));
    }

    private void requireTolerance(double error) {
        if (error > tolerance) {
            throw Failure.stalled(error, tolerance);
        }
    }

    /**
     * Beside a huge solution any residual is small, so such a one counts only if the matrix is sound. If it is not and the
     * options allow that, the normwise error has to do, since refinement cannot converge.
     */
    void judge(Iterate iterate) {
        double epsilon =
                problem.approximation().mixed() ? Math.ulp(1.0) : problem.type().epsilon();
        boolean huge = iterate.growth * Math.max(epsilon, iterate.error()) > SUSPICIOUS_SIZE
                && !numerics.allowIllConditioned();
        boolean stuck = iterate.error() > tolerance && !approximate;
        if (iterate.backwardError <= tolerance && (huge || stuck) && isIllConditioned()) {
            requireUsable();
        } else {
            // Only a factor that has proved stable is believed where a row is excused.
            requireTolerance(
                    iterate.strictError() <= tolerance || (isExact() && !hasFault())
                            ? iterate.error()
                            : iterate.strictError());
        }
    }

    /** Refuses a matrix that is singular to working precision, unless the options allow it. */
    void requireUsable() {
        if (!numerics.allowIllConditioned() && isIllConditioned()) {
            throw Failure.singular(
                    String.format(
                            Locale.ROOT,
                            "the matrix is singular to working precision: its condition number is about %.1e, and unknown"
                                    + " %d has the smallest pivot; the option allowIllConditioned accepts such a matrix, as the last steps of an"
                                    + " interior-point method need, and the option regularization does so for a quasi-definite one",
                            conditionEstimate(),
                            counts.smallestColumn()),
                    counts.smallestColumn());
        }
    }

    private Solved refine(
            Function<List<Vector>, List<Iterate>> refinement,
            Consumer<Iterate> judge,
            DenseMatrix b,
            DenseStorage x,
            int sign) {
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
            Iterator<Column> targets = Column.of(x, from, to, sign).iterator();
            for (Iterate iterate : refinement.apply(block)) {
                judge.accept(iterate);
                componentwise = Math.max(componentwise, iterate.componentwiseError);
                convergence = iterate.backwardError >= worst ? iterate.history() : convergence;
                worst = Math.max(worst, iterate.backwardError);
                steps = Math.max(steps, iterate.steps);
                targets.next().write(iterate.x);
            }
        }
        return new Solved(x.seal(), convergence, componentwise, steps, tolerance);
    }

    /** Solves from and into the caller's arrays, which for a real vector have no imaginary parts. */
    void solve(
            double[] bRe,
            double @Nullable [] bIm,
            double[] xRe,
            double @Nullable [] xIm,
            Transposition transpose,
            boolean checked) {
        Spare<ArraySolver> spare = arraySolvers;
        if (spare == null) {
            spare = new Spare<>();
            arraySolvers = spare;
        }
        ArraySolver solver = spare.take();
        if (solver == null || solver.isComplex() != (xIm != null)) {
            solver = new ArraySolver(this, xIm != null);
        }
        solver.load(bRe, bIm, transpose);
        solver.store(checked ? solver.solve(transpose) : solver.solveUnchecked(transpose), xRe, xIm, transpose);
        spare.keep(solver);
    }

    public DenseMatrix solveUnchecked(DenseMatrix b, Transposition transpose) {
        requireRows(b);
        AtomicReference<@Nullable DenseStorage> made = new AtomicReference<>();
        Supplier<DenseStorage> x =
                () -> Objects.requireNonNull(made.updateAndGet(known -> known == null ? solutionFor(b, false) : known));
        system(transpose)
                .solve(
                        Column.of(DenseStorage.of(b), 0, b.columns(), sign(transpose)),
                        () -> Column.of(x.get(), 0, b.columns(), sign(transpose)));
        try {
            return x.get().seal();
        } catch (IllegalArgumentException notFinite) {
            throw Failure.stalled(Double.POSITIVE_INFINITY, tolerance);
        }
    }

    LinearSystem system(Transposition transpose) {
        return transpose == Transposition.NONE ? system : transposed;
    }

    /** conj(M)·x = b is M·conj(x) = conj(b). So Aᴴ comes from Aᵀ, and a Hermitian matrix's transpose from itself. */
    int sign(Transposition transpose) {
        return transpose == (problem.isHermitian() ? Transposition.PLAIN : Transposition.CONJUGATE) ? -1 : 1;
    }

    private void requireRows(DenseMatrix b) {
        if (b.rows() != problem.matrix().rows()) {
            throw new IllegalArgumentException("the right-hand side has " + b.rows() + " rows, and the matrix "
                    + problem.matrix().rows());
        }
    }

    private DenseStorage solutionFor(DenseMatrix b, boolean complex) {
        requireRows(b);
        boolean planes = complex || problem.type().complex() || b.isComplex();
        Heap.admitArray(bytes(b.columns(), planes), "the solution");
        return DenseStorage.like(b, planes);
    }

    private long bytes(int columns, boolean complex) {
        return (long) problem.matrix().rows() * columns * Double.BYTES * (complex ? 2 : 1);
    }

    /** Whether this factor is meant to be that of the matrix itself. */
    private boolean isExact() {
        return counts.perturbed() == 0 && !approximate;
    }

    boolean isRelaxed() {
        return problem.remedy().crowding() == Remedy.Crowding.RELAXED && !isLastResort;
    }

    /** Whether a remedy might give a better factor. */
    boolean hasFault() {
        return !approximate && !isLastResort && !soundness.fault().equals(Fallback.Fault.NONE);
    }

    /**
     * Whether this factor is that of the matrix, but for rounding.
     *
     * @throws Failure if it is meant to be, is not, and might be repaired
     */
    boolean isFaithful() {
        if (isExact() && hasFault()) {
            throw Failure.inaccurate("the factor is unstable", soundness.forwardError());
        }
        return isExact() && !soundness.fault().unstable();
    }

    /** The worst column's bound. A factor that is not faithful cannot stand for the inverse without refinement. */
    double forwardErrorBound(DenseMatrix b, DenseMatrix x, Transposition transpose) {
        requireRows(b);
        if (x.rows() != b.rows() || x.columns() != b.columns()) {
            throw new IllegalArgumentException("the solution is " + x.rows() + " by " + x.columns()
                    + ", and the right-hand side " + b.rows() + " by " + b.columns());
        }
        if (isIllConditioned()) {
            return Double.POSITIVE_INFINITY;
        }
        boolean complex = problem.type().complex() || b.isComplex() || x.isComplex();
        Heap.admit(VECTORS_PER_COLUMN * bytes(2, complex), "the error bound");
        LinearSystem other = transpose == Transposition.NONE ? transposed : system;
        double worst = 0;
        for (int column = 0; column < b.columns(); column++) {
            Vector side = Column.of(DenseStorage.of(b), column, column + 1, sign(transpose))
                    .get(0)
                    .read(complex, loops);
            Vector solution = Column.of(DenseStorage.of(x), column, column + 1, sign(transpose))
                    .get(0)
                    .read(complex, loops);
            worst = Math.max(
                    worst,
                    InverseNorm.forwardError(
                            system(transpose),
                            inverse(system(transpose)),
                            inverse(other),
                            problem.isHermitian(),
                            side,
                            solution));
        }
        return worst;
    }

    private UnaryOperator<Vector> inverse(LinearSystem of) {
        Refinement refinement = new Refinement(of, problem.form() == Form.POTRF, false, tolerance);
        return isFaithful()
                ? of::solve
                : b -> refinement.solve(List.of(b)).get(0).x.copy();
    }

    /** A determinant as its phase and the logarithm of its modulus. */
    public record Polar(double logAbs, double phaseReal, double phaseImaginary) {}

    public Optional<Polar> determinant() {
        if (!isFaithful()) {
            return Optional.empty();
        }
        PivotProduct product = factor.product();
        Scaling scaling = factor.scaling();
        long exponent = 0;
        for (int i = 0; i < scaling.rows().length; i++) {
            exponent += Math.getExponent(scaling.rows()[i]) + Math.getExponent(scaling.columns()[i]);
        }
        double logAbs = product.logAbs() - (double) exponent * Math.log(2);
        double re = product.phase().re();
        double abs = product.phase().abs();
        return Optional.of(
                problem.isHermitian() || !problem.type().complex()
                        ? new Polar(logAbs, Math.signum(re), 0)
                        : new Polar(logAbs, re / abs, product.phase().im() / abs));
    }

    public Optional<Integer> negativeEigenvalues() {
        return problem.isHermitian() && (numerics.regularization() != null || isFaithful())
                ? Optional.of(factor.product().negative())
                : Optional.empty();
    }

    /** @throws Failure if the factor is too rough to tell */
    double conditionEstimate() {
        return soundness.condition(isFaithful());
    }

    boolean isIllConditioned() {
        return soundness.isHopeless(conditionEstimate());
    }
}
