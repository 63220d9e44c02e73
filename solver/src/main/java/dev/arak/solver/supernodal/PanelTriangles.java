package dev.arak.solver.supernodal;

import dev.arak.InsufficientMemoryException;
import dev.arak.kernels.Complex;
import dev.arak.kernels.EntrySink;
import dev.arak.kernels.FactorPart;
import dev.arak.kernels.disk.ScratchFile;
import dev.arak.kernels.factor.Factor;
import dev.arak.kernels.factor.FactorShape;
import dev.arak.kernels.factor.PanelInverse;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.access.DenseStorage;
import dev.arak.scheduler.Runner;
import dev.arak.solver.engine.Direction;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.TriangularForm;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.machine.Operation;
import dev.arak.solver.memory.Advice;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.supernodal.plan.InversePlan;
import dev.arak.solver.vectors.Column;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A factor in panels, as more than a means to solve. */
record PanelTriangles(Substitution substitution, Side rows, Side columns, Loops loops) implements TriangularForm {
    /** A paged inverse caches this part of the memory. The rest is for the panels that are being made, and for the collector. */
    private static final int CACHE_DIVISOR = 3;

    @Override
    public void visit(FactorPart part, EntrySink sink) {
        substitution
                .factor()
                .visit(
                        part,
                        (row, column, re, im) -> sink.accept(
                                part == FactorPart.DIAGONAL
                                        ? row
                                        : (part == FactorPart.UPPER ? columns : rows).order()[row],
                                part == FactorPart.PIVOTS ? columns.order()[column] : column,
                                re,
                                im));
    }

    @Override
    public void sweep(boolean forward, List<Column> b, List<Column> x, double[] before, double[] after) {
        substitution.solve(
                b,
                () -> x,
                new Side(rows.order(), rows.position(), before),
                new Side(rows.order(), rows.position(), after),
                Direction.half(forward),
                loops);
    }

    @Override
    public boolean inverts(int unknown, int equation) {
        FactorShape shape = substitution.factor().shape();
        return shape.compression().tolerance() == 0
                && shape.layout().covers(columns.position()[unknown], rows.position()[equation]);
    }

    @Override
    public Inverse invert(Settings settings) {
        Factor factor = substitution.factor();
        long bytes = factor.bytes() + factor.bytes() / 4;
        ScratchFile file = bytes <= settings.memoryLimit() && Heap.has(bytes)
                ? null
                : settings.internal().scratch().open(bytes).orElse(null);
        try {
            if (file == null) {
                admit(bytes);
            }
            PanelInverse inverse = factor.inverse(
                    file, file == null ? 0 : Math.min(settings.memoryLimit(), Heap.available()) / CACHE_DIVISOR);
            new InversePlan(factor.shape().layout(), inverse, settings.options().threads()).run(settings.executor());
            return new Inverse() {
                @Override
                public Complex entry(int unknown, int equation) {
                    return inverse.entry(columns.position()[unknown], rows.position()[equation]);
                }

                @Override
                public int[] equations() {
                    return rows.order();
                }

                @Override
                public void close() {
                    PanelTriangles.close(file);
                }
            };
        } catch (Throwable failure) {
            close(file);
            throw failure;
        }
    }

    private static void admit(long bytes) {
        try {
            Heap.admit(bytes, "the inverse");
        } catch (InsufficientMemoryException refusal) {
            throw Advice.orElse("give a scratch folder, to which it can be paged", refusal);
        }
    }

    private static void close(@Nullable ScratchFile file) {
        if (file != null) {
            file.close();
        }
    }

    @Override
    public boolean solveAlongPaths(SparseMatrix b, int[] unknowns, DenseStorage x) {
        Factor factor = substitution.factor();
        Side wanted = new Side(
                unknowns,
                IntStream.of(unknowns)
                        .map(unknown -> columns.position()[unknown])
                        .toArray(),
                IntStream.of(unknowns)
                        .mapToDouble(unknown -> columns.scales()[unknown])
                        .toArray());
        loops.each(
                Operation.SOLVE,
                factor.shape().layout().rows().length * (long) b.columns(),
                b.columns(),
                (from, to) -> {
                    PathSolver solver = new PathSolver(factor, rows, wanted);
                    for (int column = from; column < to; column++) {
                        Runner.checkCancelled();
                        solver.solve(b, column, x);
                    }
                });
        return true;
    }
}
