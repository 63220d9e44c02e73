package dev.arak.solver.column.factor;

import dev.arak.kernels.Complex;
import dev.arak.kernels.entries.EntrySink;
import dev.arak.kernels.entries.FactorPart;
import dev.arak.scheduler.Runner;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.machine.Operation;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.triangles.Direction;
import dev.arak.solver.triangles.Triangles;
import dev.arak.solver.vectors.Column;
import java.util.List;
import java.util.stream.IntStream;

/** A factor by columns that has a single diagonal block. */
public record ColumnTriangles(Numbers numbers, Sweeps sweeps, boolean general, Loops loops) implements Triangles {
    @Override
    public void visit(FactorPart part, EntrySink sink) {
        Skeleton skeleton = numbers.skeleton;
        switch (part) {
            case PIVOTS ->
                IntStream.range(0, skeleton.order())
                        .forEach(k -> sink.accept(skeleton.rowOrder()[k], skeleton.columnOrder()[k], 1, 0));
            case DIAGONAL -> showPivots(sink);
            case LOWER -> showLower(1, sink);
            case UPPER -> {
                if (general) {
                    showUpper(sink);
                } else {
                    showLower(numbers.pivots.sign, sink);
                }
            }
        }
    }

    private void showPivots(EntrySink sink) {
        Pivots pivots = numbers.pivots;
        for (int k = 0; k < numbers.skeleton.order(); k++) {
            sink.accept(k, k, pivots.diagonal.re[k], pivots.diagonal.im(k));
        }
        for (int k : numbers.skeleton.pairs()) {
            sink.accept(k + 1, k, pivots.below.re[k], pivots.below.im(k));
            sink.accept(k, k + 1, pivots.below.re[k], pivots.sign * pivots.below.im(k));
        }
    }

    private void showLower(int sign, EntrySink sink) {
        Triangle lower = numbers.skeleton.lower();
        for (int entry = 0; entry < lower.size(); entry++) {
            sink.accept(
                    numbers.skeleton.rowOrder()[lower.rows()[entry]],
                    lower.columns()[entry],
                    numbers.values.re[entry],
                    sign * numbers.values.im(entry));
        }
    }

    /** What is held is V in L·V·D, so that Uᵀ = D⁻¹·V·D. */
    private void showUpper(EntrySink sink) {
        Triangle upper = numbers.skeleton.upper();
        for (int entry = 0; entry < upper.size(); entry++) {
            int row = upper.rows()[entry];
            int column = upper.columns()[entry];
            Complex value = numbers.values
                    .get(numbers.skeleton.lower().size() + entry)
                    .times(numbers.pivots.diagonal.get(column))
                    .times(numbers.pivots.inverse.get(row));
            sink.accept(numbers.skeleton.columnOrder()[column], row, value.re(), value.im());
        }
    }

    @Override
    public void sweep(boolean forward, List<Column> b, List<Column> x, double[] before, double[] after) {
        Scaling scales = new Scaling(before, after);
        loops.each(Operation.SOLVE, numbers.skeleton.entries() * b.size(), b.size(), (from, to) -> {
            for (int column = from; column < to; column++) {
                Runner.checkCancelled();
                sweeps.solve(b.get(column), x.get(column), scales, Direction.half(forward));
            }
        });
    }
}
