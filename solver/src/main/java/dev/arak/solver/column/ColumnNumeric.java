package dev.arak.solver.column;

import dev.arak.kernels.PivotCounts;
import dev.arak.kernels.PivotProduct;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.scheduler.Runner;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.Direction;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Task;
import dev.arak.solver.engine.TriangularForm;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.machine.Operation;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.vectors.Column;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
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

    private final Attempt attempt;
    private final Body body;
    private final Loops loops;
    private final Supplier<List<Task>> trace;
    private final BooleanSupplier refill;
    private final Consumer<Body> recycler;

    ColumnNumeric(
            Attempt attempt,
            Body body,
            Loops loops,
            Supplier<List<Task>> trace,
            BooleanSupplier refill,
            Consumer<Body> recycler) {
        this.refill = refill;
        this.attempt = attempt;
        this.body = body;
        this.loops = loops;
        this.trace = trace;
        this.recycler = recycler;
    }

    @Override
    public Problem problem() {
        return attempt.problem();
    }

    @Override
    public Scaling scaling() {
        return attempt.scaling();
    }

    @Override
    public void solve(List<Column> b, Supplier<List<Column>> x, boolean transposed) {
        List<Column> solutions = x.get();
        if (b.size() == 1) {
            Runner.checkCancelled();
            body.sweeps().solve(b.get(0), solutions.get(0), scaling(), Direction.whole(transposed));
            return;
        }
        loops.each(Operation.SOLVE, body.numbers().sequence.entries() * b.size(), b.size(), (from, to) -> {
            for (int column = from; column < to; column++) {
                Runner.checkCancelled();
                body.sweeps().solve(b.get(column), solutions.get(column), scaling(), Direction.whole(transposed));
            }
        });
    }

    @Override
    public Optional<TriangularForm> triangles() {
        return body.numbers().sequence.blockStarts().length > 2
                ? Optional.empty()
                : Optional.of(new ColumnTriangles(
                        body.numbers(), body.sweeps(), problem().isGeneral(), loops));
    }

    @Override
    public boolean refill() {
        return refill.getAsBoolean();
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
    public long bytes() {
        return body.numbers().bytes();
    }

    @Override
    public boolean isCompressed() {
        return false;
    }

    @Override
    public long savedOperations() {
        return 0;
    }

    @Override
    public Supplier<List<Task>> trace() {
        return trace;
    }

    @Override
    public void write(Encoder out) {
        scaling().write(!problem().isGeneral(), out);
        body.numbers().sequence.write(problem().isGeneral(), out);
        body.numbers().write(out);
    }

    @Override
    public void recycle() {
        recycler.accept(body);
    }
}
