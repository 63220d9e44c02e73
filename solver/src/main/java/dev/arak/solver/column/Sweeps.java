package dev.arak.solver.column;

import dev.arak.solver.engine.Direction;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.memory.Spare;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.vectors.Column;
import java.util.stream.IntStream;

/** Solves with a factor's numbers. Each triangle is one flat loop over its entries. Thread-safe. */
public final class Sweeps {
    private final FactorValues numbers;
    private final PivotSequence sequence;
    private final TrianglePattern lower;
    private final TrianglePattern upper;
    private final boolean general;

    /** The columns at which stages begin, and the order. A stage is any number of 1×1 blocks and then one more block. */
    private final int[] stages;

    private final Spare<Planes> spare = new Spare<>();

    public Sweeps(FactorValues numbers, boolean general) {
        this.numbers = numbers;
        this.general = general;
        sequence = numbers.sequence;
        lower = sequence.lower();
        upper = sequence.upper();
        int[] blocks = sequence.blockStarts();
        stages = IntStream.range(0, blocks.length)
                .filter(k -> k == 0 || k == blocks.length - 1 || blocks[k] - blocks[k - 1] > 1)
                .map(k -> blocks[k])
                .toArray();
    }

    public void solve(Column b, Column x, Scaling scaling, Direction direction) {
        boolean transposed = direction == Direction.TRANSPOSED;
        Planes work = spare.take();
        if (work == null) {
            Heap.admit(numbers.pivots.inverse.bytes(), "the solve");
            work = new Planes(sequence.order(), numbers.values.complex);
        }
        int[] equations = transposed ? sequence.columnOrder() : sequence.rowOrder();
        int[] unknowns = transposed ? sequence.rowOrder() : sequence.columnOrder();
        double[] equationScales = transposed ? scaling.columns() : scaling.rows();
        double[] unknownScales = transposed ? scaling.rows() : scaling.columns();
        // A real factor takes the two planes of a complex vector in turn.
        load(b.re(), b.offset(), 1, equations, equationScales, work.re);
        if (work.complex) {
            load(
                    b.isComplex() ? b.im() : b.re(),
                    b.offset(),
                    b.isComplex() ? b.sign() : 0,
                    equations,
                    equationScales,
                    work.im);
        }
        solve(work, direction);
        store(work.re, 1, unknowns, unknownScales, x.re(), x.offset());
        if (!work.complex && b.isComplex()) {
            load(b.im(), b.offset(), b.sign(), equations, equationScales, work.re);
            solve(work, direction);
        }
        if (x.isComplex()) {
            store(work.complex ? work.im : work.re, x.sign(), unknowns, unknownScales, x.im(), x.offset());
        }
        spare.keep(work);
    }

    private static void load(double[] from, int offset, double sign, int[] order, double[] scales, double[] to) {
        for (int k = 0; k < order.length; k++) {
            to[k] = sign * scales[order[k]] * from[offset + order[k]];
        }
    }

    private static void store(double[] from, double sign, int[] order, double[] scales, double[] to, int offset) {
        for (int k = 0; k < order.length; k++) {
            to[offset + order[k]] = sign * scales[order[k]] * from[k];
        }
    }

    private void solve(Planes x, Direction direction) {
        if (!general) {
            if (direction != Direction.BACKWARD) {
                ascend(x, lower.rows(), lower.columns(), 0, lower.size(), 0);
                divide(x);
            }
            if (direction != Direction.FORWARD) {
                descend(x, lower.columns(), lower.rows(), 0, lower.size(), 0);
            }
        } else if (direction == Direction.TRANSPOSED) {
            divide(x);
            for (int k = 1; k < stages.length; k++) {
                ascend(
                        x,
                        upper.columns(),
                        upper.rows(),
                        upper.starts()[stages[k - 1]],
                        upper.starts()[stages[k]],
                        lower.size());
                descend(x, lower.columns(), lower.rows(), lower.starts()[stages[k - 1]], lower.starts()[stages[k]], 0);
            }
        } else {
            for (int k = stages.length - 1; k > 0; k--) {
                ascend(x, lower.rows(), lower.columns(), lower.starts()[stages[k - 1]], lower.starts()[stages[k]], 0);
                descend(
                        x,
                        upper.rows(),
                        upper.columns(),
                        upper.starts()[stages[k - 1]],
                        upper.starts()[stages[k]],
                        lower.size());
            }
            divide(x);
        }
    }

    /** x[target] -= value·x[source], for a range of a triangle's entries, whose values begin at the offset. */
    private void ascend(Planes x, int[] targets, int[] sources, int from, int to, int offset) {
        Planes values = numbers.values;
        if (x.complex) {
            for (int entry = from; entry < to; entry++) {
                x.subtract(targets[entry], x, sources[entry], values.re[offset + entry], values.im[offset + entry]);
            }
        } else {
            double[] re = x.re;
            double[] entries = values.re;
            for (int entry = from; entry < to; entry++) {
                re[targets[entry]] -= entries[offset + entry] * re[sources[entry]];
            }
        }
    }

    /** The same from last to first, and for a Hermitian matrix with the conjugates. */
    private void descend(Planes x, int[] targets, int[] sources, int from, int to, int offset) {
        Planes values = numbers.values;
        if (x.complex) {
            for (int entry = to - 1; entry >= from; entry--) {
                x.subtract(
                        targets[entry],
                        x,
                        sources[entry],
                        values.re[offset + entry],
                        numbers.pivots.sign * values.im[offset + entry]);
            }
        } else {
            double[] re = x.re;
            double[] entries = values.re;
            for (int entry = to - 1; entry >= from; entry--) {
                re[targets[entry]] -= entries[offset + entry] * re[sources[entry]];
            }
        }
    }

    private void divide(Planes x) {
        int from = 0;
        for (int first : sequence.pairs()) {
            divide(x, from, first);
            numbers.pivots.dividePair(first, x, first, first + 1, false);
            from = first + 2;
        }
        divide(x, from, sequence.order());
    }

    private void divide(Planes x, int from, int to) {
        Planes inverse = numbers.pivots.inverse;
        for (int k = from; k < to; k++) {
            x.multiply(k, inverse.re[k], inverse.im(k));
        }
    }
}
