package dev.arak.solver.column;

import dev.arak.Prediction;
import dev.arak.TracedTask;
import dev.arak.kernels.PivotCounts;
import dev.arak.kernels.PivotProduct;
import dev.arak.kernels.Pivoting;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.kernels.disk.DiskTraffic;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.solver.engine.Direction;
import dev.arak.solver.engine.KnownPivots;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.TriangularForm;
import dev.arak.solver.engine.Usage;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.vectors.Column;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A factor by columns. */
final class ColumnNumeric implements NumericFactor {
    /** A factor's memory, and all that works on it. */
    record Body(
            FactorValues numbers, Sweeps sweeps, @Nullable Refactorization refactorization) {
        Body(Refactorization refactorization, Problem problem) {
            this(refactorization.numbers, new Sweeps(refactorization.numbers, problem.isGeneral()), refactorization);
        }
    }

    private final ColumnSymbolic symbolic;
    private final Problem problem;
    private final SparseStorage matrix;
    private final Scaling scaling;
    private final Body body;
    private final @Nullable Pivoting pivoting;
    private final ColumnTask task;
    private final Loops loops;

    /** @param pivoting null for a factor that was read, and has no plan to be filled by */
    ColumnNumeric(
            ColumnSymbolic symbolic,
            Problem problem,
            Scaling scaling,
            Body body,
            @Nullable Pivoting pivoting,
            ColumnTask task) {
        this.symbolic = symbolic;
        this.problem = problem;
        this.scaling = scaling;
        this.body = body;
        this.pivoting = pivoting;
        this.task = task;
        matrix = SparseStorage.of(problem.matrix());
        loops = symbolic.settings.loops();
    }

    /** Ends the task that has been started, or else returns the first column whose pivot fails. */
    int fill() {
        int failed =
                Objects.requireNonNull(body.refactorization()).run(matrix, scaling, Objects.requireNonNull(pivoting));
        if (failed == Refactorization.PASSED) {
            task.stop();
        }
        return failed;
    }

    @Override
    public Problem problem() {
        return problem;
    }

    @Override
    public Scaling scaling() {
        return scaling;
    }

    @Override
    public void solve(List<Column> b, Supplier<List<Column>> x, boolean transposed) {
        body.sweeps().solve(b, x.get(), scaling, Direction.whole(transposed), loops);
    }

    @Override
    public Optional<TriangularForm> triangles() {
        return Optional.of(
                new ColumnTriangles(body.numbers(), body.sweeps(), problem().isGeneral(), loops));
    }

    /** Rook pivoting tests more than a refactorization does. */
    @Override
    public boolean refill() {
        if (pivoting == null || pivoting.rook()) {
            return false;
        }
        task.start();
        return fill() == Refactorization.PASSED;
    }

    @Override
    public @Nullable KnownPivots pivots() {
        return body.refactorization() == null ? null : body.refactorization().plan;
    }

    @Override
    public void count(PivotCounts counts) {
        body.numbers().count(counts);
    }

    @Override
    public PivotProduct product() {
        return body.numbers().product();
    }

    @Override
    public Usage usage() {
        return new Usage(body.numbers().bytes(), 0, DiskTraffic.NONE);
    }

    @Override
    public Prediction prediction() {
        PivotSequence sequence = body.numbers().sequence;
        return symbolic.prediction(
                problem, sequence.nonzeros(problem.isGeneral()), sequence.flops(problem.isGeneral()));
    }

    @Override
    public boolean isCompressed() {
        return false;
    }

    @Override
    public Supplier<List<TracedTask>> trace() {
        ColumnSymbolic plan = symbolic;
        Problem kind = problem;
        ColumnTask timed = task;
        return () -> Double.isNaN(timed.seconds) ? List.of() : plan.trace(kind, timed.seconds);
    }

    @Override
    public void write(Encoder out) {
        scaling().write(!problem().isGeneral(), out);
        body.numbers().sequence.write(problem().isGeneral(), out);
        body.numbers().write(out);
    }

    @Override
    public void recycle() {
        if (pivoting != null) {
            symbolic.spare.keep(body);
        }
    }
}
