package dev.arak.kernels.fp64.pivot;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;
import static dev.arak.kernels.fp64.micro.Sliver.narrow;

import dev.arak.kernels.Form;
import dev.arak.kernels.Fp64;
import dev.arak.kernels.PairPivot;
import dev.arak.kernels.PivotException;
import dev.arak.kernels.Pivoting;
import dev.arak.kernels.SignedPivots;
import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.micro.Sliver;
import dev.arak.kernels.fp64.store.Panel;
import org.jspecify.annotations.Nullable;

/**
 * POTRF, SYTRF and GETRF: the rules by which a {@link Front} gets its pivots. A pivot is judged by its growth, the
 * bound that it puts on the new entries of L, and comes from the panel's head.
 */
public final class PivotSearch {
    /** A diagonal entry with no more growth than this is taken without a look at the alternatives. */
    private static final double MODEST_GROWTH = 4;

    private final Front front;
    private final Candidate first;
    private final Candidate second;
    private final PairPivot pair = new PairPivot();

    public PivotSearch(Front front, int planes) {
        this.front = front;
        first = new Candidate(planes);
        second = new Candidate(planes);
    }

    /**
     * Eliminates as many columns as have an acceptable pivot, working on the head alone.
     *
     * @throws PivotException if Cholesky breaks down
     */
    public void factorHead(Panel panel, Pivoting pivoting) {
        SignedPivots signs = pivoting.signs();
        if (signs == null) {
            SmallHead.eliminate(panel, narrow(modest(pivoting)), Math.max(Double.MIN_NORMAL, narrow(pivoting.floor())));
        }
        front.open(panel, Sliver.count(panel.size));
        if (!panel.form.pivots() || signs != null) {
            takeDiagonal(panel, signs);
        } else {
            search(panel, pivoting, false);
        }
    }

    /**
     * Goes on from the panel's pivots with whole columns in view, and leaves those that find none updated behind them.
     * They must not have had any update yet.
     *
     * @throws PivotException if a whole column is zero
     */
    public void factorRest(Panel panel, Pivoting pivoting) {
        front.reopen(panel);
        search(panel, pivoting, true);
        front.applyPending();
    }

    private void search(Panel panel, Pivoting pivoting, boolean wholeColumns) {
        int slivers = wholeColumns ? panel.slivers() : Sliver.count(panel.size);
        // Candidates come round in turn until all that remain have been refused since the last pivot.
        int index = panel.eliminated;
        for (int refused = 0; refused < panel.size - panel.eliminated; ) {
            first.load(front, panel, 0, index, slivers * ROWS);
            double largest = Math.max(first.diagonal, first.largest);
            if (largest < pivoting.floor()) {
                perturb(panel, pivoting);
                refused = 0;
            } else if (!(largest >= Double.MIN_NORMAL) && wholeColumns) {
                panel.noteSize(largest);
                throw new PivotException(panel.columnIds[index]);
            } else if (panel.form == Form.GETRF
                    ? tryRows(panel, pivoting, slivers * ROWS)
                    : trySymmetric(panel, pivoting, slivers * ROWS)) {
                refused = 0;
            } else {
                refused++;
            }
            index = index + 1 < panel.size ? Math.max(index + 1, panel.eliminated) : panel.eliminated;
        }
    }

    private void takeDiagonal(Panel panel, @Nullable SignedPivots signs) {
        Block column = first.column;
        for (int index = panel.eliminated; index < panel.size; index++) {
            front.load(column, index);
            int at = column.rowAt(index);
            if (signs != null) {
                double settled = narrow(signs.settled(panel.columnIds[index], column.re(at)));
                panel.perturbed += settled == column.re(at) ? 0 : 1;
                column.set(at, settled, 0);
            }
            double pivot = panel.form == Form.POTRF ? column.re(at) : column.magnitude(at);
            if (!(pivot >= Double.MIN_NORMAL && pivot <= Double.MAX_VALUE)) {
                throw new PivotException(panel.columnIds[index]);
            }
            front.eliminate(column, index, index);
        }
    }

    private void perturb(Panel panel, Pivoting pivoting) {
        int at = first.column.rowAt(first.index);
        first.column.set(at, narrow(Math.copySign(pivoting.floor(), first.column.re(at))), 0);
        panel.perturbed++;
        front.eliminate(first.column, first.index, first.index);
    }

    /** Partial pivoting among the rows of the head. Rook pivoting also refuses a pivot that is small in its row. */
    private boolean tryRows(Panel panel, Pivoting pivoting, int rows) {
        boolean diagonal = first.growth() <= modest(pivoting) && !pivoting.rook();
        double pivot = diagonal ? first.diagonal : Math.max(first.diagonal, first.largestInHead);
        int row = pivot == first.diagonal ? first.index : first.partner;
        if (!diagonal && !(growth(first.largest, pivot) <= 1 / pivoting.threshold())) {
            return false;
        }
        if (pivoting.rook()) {
            second.load(front, panel, 1, row, rows);
            if (!(growth(Math.max(second.diagonal, second.largest), pivot) <= 1 / pivoting.threshold())) {
                return false;
            }
        }
        front.eliminate(first.column, row, first.index);
        return true;
    }

    /** The least growth among the candidate, its strongest partner in the head, and the 2×2 pivot of the two. */
    private boolean trySymmetric(Panel panel, Pivoting pivoting, int rows) {
        @Fp64 double alone = first.growth();
        @Fp64 double other = Double.POSITIVE_INFINITY;
        @Fp64 double together = Double.POSITIVE_INFINITY;
        if (alone > modest(pivoting) && first.partner >= 0) {
            second.load(front, panel, 0, first.partner, rows);
            other = second.growth();
            together = pairGrowth(panel, rows);
        }
        @Fp64 double least = Math.min(alone, Math.min(other, together));
        if (!(least <= 1 / pivoting.threshold())) {
            return false;
        }
        if (least == alone) {
            front.eliminate(first.column, first.index, first.index);
        } else if (least == other) {
            front.eliminate(second.column, second.index, second.index);
        } else {
            front.eliminate(first.column, first.index, second.column, second.index, pair);
        }
        return true;
    }

    private @Fp64 double pairGrowth(Panel panel, int rows) {
        first.give(first.index, pair, PairPivot.FIRST);
        first.give(second.index, pair, PairPivot.BELOW);
        second.give(second.index, pair, PairPivot.SECOND);
        return pair.invert(panel.sign)
                ? pair.growth(
                        first.largestOutside(panel, second.index, rows),
                        second.largestOutside(panel, first.index, rows))
                : Double.POSITIVE_INFINITY;
    }

    private static @Fp64 double modest(Pivoting pivoting) {
        return Math.min(MODEST_GROWTH, 1 / pivoting.threshold());
    }

    private static double growth(double largest, double pivot) {
        return pivot >= Double.MIN_NORMAL ? largest / pivot : Double.POSITIVE_INFINITY;
    }

    /** A column of the Schur complement, and the sizes of its entries. */
    private static final class Candidate {
        final Block column;
        int index;
        double diagonal;

        /** Of the entries off the diagonal. */
        double largest;

        double largestInHead;

        /** The row that has {@link #largestInHead}, or -1 if that is zero. */
        int partner;

        Candidate(int planes) {
            column = new Block(planes);
        }

        void load(Front front, Panel panel, int side, int candidate, int rows) {
            front.load(column, candidate, side);
            index = candidate;
            diagonal = column.magnitude(column.rowAt(index));
            partner = largestRow(panel.eliminated, panel.size, index);
            largestInHead = magnitude(partner);
            largest = Math.max(largestInHead, magnitude(largestRow(panel.head(), rows, index)));
        }

        void give(int row, PairPivot pair, int place) {
            pair.set(place, column.re(column.rowAt(row)), column.im(column.rowAt(row)));
        }

        double growth() {
            return PivotSearch.growth(largest, diagonal);
        }

        double largestOutside(Panel panel, int otherRow, int rows) {
            return magnitude(largestRow(panel.eliminated, rows, otherRow));
        }

        private double magnitude(int row) {
            return row < 0 ? 0 : column.magnitude(column.rowAt(row));
        }

        private int largestRow(int from, int to, int skipped) {
            int found = -1;
            double most = 0;
            for (int row = from; row < to; row++) {
                double magnitude = column.magnitude(column.rowAt(row));
                if (magnitude > most && row != index && row != skipped) {
                    most = magnitude;
                    found = row;
                }
            }
            return found;
        }
    }
}
