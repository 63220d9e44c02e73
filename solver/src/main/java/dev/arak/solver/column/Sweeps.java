package dev.arak.solver.column;

import dev.arak.kernels.band.Bands;
import dev.arak.scheduler.IntList;
import dev.arak.solver.engine.Direction;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.memory.Spare;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.vectors.Column;
import java.util.List;

/** Solves with a factor's numbers, for one vector or a band of them. Each triangle is one flat loop over its entries. Thread-safe. */
final class Sweeps {
    private final FactorValues numbers;
    private final PivotSequence sequence;
    private final TrianglePattern lower;
    private final TrianglePattern upper;
    private final boolean general;

    /** The columns at which stages begin, and the order. A stage is any number of 1×1 blocks and then one more block. */
    private final int[] stages;

    private final Spare<ColumnPass> spare = new Spare<>();

    Sweeps(FactorValues numbers, boolean general) {
        this.numbers = numbers;
        this.general = general;
        sequence = numbers.sequence;
        lower = sequence.lower();
        upper = sequence.upper();
        int[] blocks = sequence.blockStarts();
        IntList starts = new IntList();
        for (int k = 0; k < blocks.length; k++) {
            if (k == 0 || k == blocks.length - 1 || blocks[k] - blocks[k - 1] > 1) {
                starts.add(blocks[k]);
            }
        }
        stages = starts.toArray();
    }

    void solve(List<Column> b, List<Column> x, Scaling scaling, Direction direction, Loops loops) {
        ColumnPass pass = spare.take();
        if (pass == null) {
            pass = new ColumnPass(this, numbers, loops);
        }
        pass.run(b, x, scaling, direction);
        spare.keep(pass);
    }

    /** In place, in the factor's numbering. What is longer than one vector is a band. */
    void solve(Planes x, Direction direction) {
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
        } else if (isBand(x)) {
            Bands.subtract(x.re, targets, sources, values.re, offset, from, to - from, 1);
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
        } else if (isBand(x)) {
            Bands.subtract(x.re, targets, sources, values.re, offset, to - 1, to - from, -1);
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
            if (isBand(x)) {
                for (int at = Bands.at(first); at < Bands.at(first + 1); at++) {
                    numbers.pivots.dividePair(first, x, at, at + Bands.WIDTH, false);
                }
            } else {
                numbers.pivots.dividePair(first, x, first, first + 1, false);
            }
            from = first + 2;
        }
        divide(x, from, sequence.order());
    }

    private void divide(Planes x, int from, int to) {
        Planes inverse = numbers.pivots.inverse;
        if (isBand(x)) {
            Bands.scale(x.re, inverse.re, from, to);
        } else {
            for (int k = from; k < to; k++) {
                x.multiply(k, inverse.re[k], inverse.im(k));
            }
        }
    }

    private boolean isBand(Planes x) {
        return x.re.length > sequence.order();
    }
}
