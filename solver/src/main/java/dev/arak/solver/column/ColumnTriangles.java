package dev.arak.solver.column;

import dev.arak.kernels.Complex;
import dev.arak.kernels.EntrySink;
import dev.arak.kernels.FactorPart;
import dev.arak.solver.engine.Direction;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.TriangularForm;
import dev.arak.solver.machine.Lazy;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.symbolic.Patterns;
import dev.arak.solver.symbolic.Permutations;
import dev.arak.solver.vectors.Column;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A factor by columns, as more than a means to solve. */
final class ColumnTriangles implements TriangularForm {
    private final FactorValues numbers;
    private final Sweeps sweeps;
    private final boolean general;
    private final Loops loops;
    private final Lazy<Places> places;

    /** The pivot of each equation and each unknown, and the block of each pivot. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Places(int[] ofEquation, int[] ofUnknown, int[] block) {}

    ColumnTriangles(FactorValues numbers, Sweeps sweeps, boolean general, Loops loops) {
        this.numbers = numbers;
        this.sweeps = sweeps;
        this.general = general;
        this.loops = loops;
        PivotSequence sequence = numbers.sequence;
        places = new Lazy<>(() -> {
            Heap.admit(3L * Integer.BYTES * sequence.order(), "the numbering of the factor");
            return new Places(
                    Permutations.inverse(sequence.rowOrder()),
                    Permutations.inverse(sequence.columnOrder()),
                    Patterns.owners(sequence.blockStarts()));
        });
    }

    @Override
    public IntStream blockStarts() {
        int[] starts = numbers.sequence.blockStarts();
        return Arrays.stream(starts, 0, starts.length - 1);
    }

    @Override
    public void visit(FactorPart part, EntrySink sink) {
        PivotSequence sequence = numbers.sequence;
        switch (part) {
            case PIVOTS ->
                IntStream.range(0, sequence.order())
                        .forEach(k -> sink.accept(sequence.rowOrder()[k], sequence.columnOrder()[k], 1, 0));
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
        for (int k = 0; k < numbers.sequence.order(); k++) {
            sink.accept(k, k, pivots.diagonal.re[k], pivots.diagonal.im(k));
        }
        for (int k : numbers.sequence.pairs()) {
            sink.accept(k + 1, k, pivots.below.re[k], pivots.below.im(k));
            sink.accept(k, k + 1, pivots.below.re[k], pivots.sign * pivots.below.im(k));
        }
    }

    private void showLower(int sign, EntrySink sink) {
        TrianglePattern lower = numbers.sequence.lower();
        for (int entry = 0; entry < lower.size(); entry++) {
            sink.accept(
                    numbers.sequence.rowOrder()[lower.rows()[entry]],
                    lower.columns()[entry],
                    numbers.values.re[entry],
                    sign * numbers.values.im(entry));
        }
    }

    /** What is held is V in L·V·D, so that Uᵀ = D⁻¹·V·D. */
    private void showUpper(EntrySink sink) {
        TrianglePattern upper = numbers.sequence.upper();
        int[] block = places.get().block;
        for (int entry = 0; entry < upper.size(); entry++) {
            int row = upper.rows()[entry];
            int column = upper.columns()[entry];
            if (block[row] != block[column]) {
                continue;
            }
            Complex value = numbers.values
                    .get(numbers.sequence.lower().size() + entry)
                    .times(numbers.pivots.diagonal.get(column))
                    .times(numbers.pivots.inverse.get(row));
            sink.accept(numbers.sequence.columnOrder()[column], row, value.re(), value.im());
        }
    }

    @Override
    public boolean vanishes(int unknown, int equation) {
        Places at = places.get();
        return at.block[at.ofUnknown[unknown]] > at.block[at.ofEquation[equation]];
    }

    @Override
    public boolean inverts(int unknown, int equation) {
        int i = places.get().ofUnknown[unknown];
        int j = places.get().ofEquation[equation];
        return i == j || ColumnInverse.find(numbers.sequence.lower(), numbers.sequence.upper(), i, j) >= 0;
    }

    @Override
    public Inverse invert(Settings settings) {
        ColumnInverse z = general ? ColumnInverse.ofUnitTriangles(numbers) : ColumnInverse.ofSymmetric(numbers);
        Places at = places.get();
        return new Inverse() {
            @Override
            public Complex entry(int unknown, int equation) {
                int i = at.ofUnknown[unknown];
                Complex entry = z.entry(i, at.ofEquation[equation]);
                return general ? entry.times(numbers.pivots.inverse.get(i)) : entry;
            }

            @Override
            public int[] equations() {
                return numbers.sequence.rowOrder();
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void sweep(boolean forward, List<Column> b, List<Column> x, double[] before, double[] after) {
        sweeps.solve(b, x, new Scaling(before, after), Direction.half(forward), loops);
    }
}
