package dev.arak.kernels.fp64.pivot;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;

import dev.arak.kernels.Form;
import dev.arak.kernels.PairPivot;
import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.dense.Gemm;
import dev.arak.kernels.fp64.dense.Gemv;
import dev.arak.kernels.fp64.micro.MicroKernels;
import dev.arak.kernels.fp64.micro.Sliver;
import dev.arak.kernels.fp64.store.Panel;
import java.util.concurrent.CancellationException;

/**
 * Blocked elimination of a panel's columns, with the pivots that a {@link PivotSearch} names. The uneliminated columns
 * lack the updates of the latest few pivots: a candidate gets them when it is looked at, which changes nothing if it
 * is refused, and all get them at once by GEMM when enough have gathered.
 */
public final class Front {
    private static final int PENDING_PIVOTS = 24;

    private final Gemm gemm;
    private final Gemv gemv;
    private final Block pivotRow;

    private final Panel none;
    private Panel panel;
    private int slivers;

    /** The pivots whose updates the uneliminated columns have. */
    private int applied;

    public Front(MicroKernels micro, Gemm gemm, Form form, int planes) {
        this.gemm = gemm;
        gemv = new Gemv(micro, planes);
        gemv.reserve(PENDING_PIVOTS + 1);
        pivotRow = new Block(planes);
        none = new Panel(form, planes);
        panel = none;
    }

    /** Begins on the first slivers of a panel: those of its head, or all. */
    void open(Panel opened, int sliverCount) {
        panel = opened;
        slivers = sliverCount;
        applied = opened.eliminated;
    }

    /** Begins on all slivers of a panel whose uneliminated columns have none of its pivots' updates. */
    void reopen(Panel opened) {
        open(opened, opened.slivers());
        applied = 0;
        applyPending();
    }

    /** Lets go of the last panel. */
    public void close() {
        panel = none;
    }

    /** Copies a column of the Schur complement; only its rows from the first uneliminated one on are meaningful. */
    void load(Block column, int index) {
        load(column, index, 0);
    }

    /** The same for a column (side 0) or a row (side 1). */
    void load(Block column, int index, int side) {
        Block block = panel.block(side);
        Block twin = panel.block(1 - side);
        int done = panel.eliminated;
        column.reshape(slivers * ROWS, 1);
        for (int sliver = done / ROWS; sliver < slivers; sliver++) {
            column.copy(sliver, 0, block, sliver, index, 1);
        }
        for (int row = done; row < index; row++) {
            int at = twin.at(index, row);
            column.set(column.rowAt(row), twin.re(at), panel.sign * twin.im(at));
        }
        if (side == 1) {
            int diagonal = twin.at(index, index);
            column.set(column.rowAt(index), twin.re(diagonal), twin.im(diagonal));
        }
        if (done > applied) {
            gemv.setScaledRow(panel.pivots, twin, index, panel.sign, applied, done);
            for (int sliver = done / ROWS; sliver < slivers; sliver++) {
                int at = block.sliver(sliver) + block.columnAt(applied);
                gemv.subtract(block.data, at, done - applied, column.data, column.sliver(sliver), ROWS);
            }
        }
        if (panel.sign < 0 && column.planes == 2) {
            column.data[column.rowAt(index) + ROWS] = 0;
        }
    }

    /** Eliminates with the entry in {@code row} of a loaded column; a symmetric form takes its diagonal entry. */
    void eliminate(Block column, int row, int index) {
        int next = panel.eliminated;
        Exchange.bring(panel, next, row, index, slivers * ROWS);
        column.swap(column.rowAt(next), column.rowAt(row));
        int at = column.rowAt(next);
        panel.setPivot(column.re(at), column.im(at));
        double re = panel.inverse.diagonal[next * column.planes];
        double im = column.planes == 1 ? 0 : panel.inverse.diagonal[2 * next + 1];
        store(panel.lower, column, re, im);
        if (panel.form == Form.GETRF) {
            load(pivotRow, next, 1);
            store(panel.upper, pivotRow, re, im);
        }
        advance(1);
    }

    /** Eliminates with the inverted 2×2 pivot of two loaded columns of a symmetric form. */
    void eliminate(Block first, int firstIndex, Block second, int secondIndex, PairPivot pair) {
        int next = panel.eliminated;
        bringPair(first, second, next, firstIndex);
        bringPair(first, second, next + 1, secondIndex == next ? firstIndex : secondIndex);
        panel.setPivot(pair);
        storeCombination(
                next, first, second, pair, PairPivot.INVERSE + PairPivot.FIRST, PairPivot.INVERSE + PairPivot.BELOW);
        storeCombination(
                next + 1,
                first,
                second,
                pair,
                PairPivot.INVERSE + PairPivot.ABOVE,
                PairPivot.INVERSE + PairPivot.SECOND);
        panel.lower.set(panel.lower.at(next + 1, next), 0, 0);
        advance(2);
    }

    /** Brings the uneliminated columns up to date. */
    void applyPending() {
        int done = panel.eliminated;
        int remaining = panel.size - done;
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        for (int side = 0; side < panel.form.triangles() && remaining > 0 && done > applied; side++) {
            Block block = panel.block(side);
            gemm.operand.packScaled(panel.block(1 - side), done, remaining, panel.pivots, applied, done, panel.sign);
            gemm.mapColumns(done, remaining);
            for (int sliver = done / ROWS; sliver < slivers; sliver += gemm.span) {
                int count = Math.min(gemm.span, slivers - sliver);
                int at = block.sliver(sliver) + block.columnAt(applied);
                gemm.mapSlivers(block, sliver, count);
                gemm.subtract(block, at, count, gemm.operand, sliver * ROWS - done, block);
            }
        }
        applied = done;
    }

    private void bringPair(Block first, Block second, int position, int index) {
        Exchange.bring(panel, position, index, index, slivers * ROWS);
        first.swap(first.rowAt(position), first.rowAt(index));
        second.swap(second.rowAt(position), second.rowAt(index));
    }

    private void advance(int pivots) {
        panel.eliminated += pivots;
        if (panel.eliminated - applied >= PENDING_PIVOTS) {
            applyPending();
        }
    }

    /** The next column of the block = the loaded column times a scalar. */
    private void store(Block block, Block column, double re, double im) {
        double[] from = column.data;
        double[] to = block.data;
        for (int sliver = panel.eliminated / ROWS; sliver < slivers; sliver++) {
            int source = column.sliver(sliver);
            int target = block.sliver(sliver) + block.columnAt(panel.eliminated);
            if (block.planes == 1) {
                for (int i = 0; i < ROWS; i++) {
                    to[target + i] = from[source + i] * re;
                }
            } else {
                for (int i = 0; i < ROWS; i++) {
                    to[target + i] = from[source + i] * re - from[source + ROWS + i] * im;
                    to[target + ROWS + i] = from[source + i] * im + from[source + ROWS + i] * re;
                }
            }
        }
    }

    /** A column of L = two loaded columns, each times one of the pair's entries. */
    private void storeCombination(int index, Block first, Block second, PairPivot pair, int ofFirst, int ofSecond) {
        for (int row = panel.eliminated + 2; row < slivers * ROWS; row++) {
            int at = first.rowAt(row);
            panel.lower.set(
                    panel.lower.at(row, index),
                    Sliver.narrow((first.re(at) * pair.re[ofFirst] - first.im(at) * pair.im[ofFirst])
                            + (second.re(at) * pair.re[ofSecond] - second.im(at) * pair.im[ofSecond])),
                    Sliver.narrow((first.re(at) * pair.im[ofFirst] + first.im(at) * pair.re[ofFirst])
                            + (second.re(at) * pair.im[ofSecond] + second.im(at) * pair.re[ofSecond])));
        }
    }
}
