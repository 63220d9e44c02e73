package dev.arak.kernels.fp64.store;

import dev.arak.kernels.Complex;
import dev.arak.kernels.Form;
import dev.arak.kernels.PairPivot;
import dev.arak.kernels.fp64.dense.BlockDiagonal;
import dev.arak.kernels.fp64.dense.RowBlock;
import dev.arak.kernels.fp64.dense.Twins;
import dev.arak.kernels.fp64.micro.Sliver;
import java.util.Arrays;

/**
 * One panel, as its writer sees it. Delayed pivots change the size of its head and the number of its columns, but never its
 * rows below the head, so the pattern of updates between panels is fixed by the analysis.
 */
public final class Panel extends Twins implements PanelView {
    private static final int[] NO_IDS = {};
    static final RowBlock[][] NO_BLOCKS = {};

    public BlockDiagonal pivots;
    public BlockDiagonal inverse;

    public int eliminated;

    /** The equation and the unknown at each position of the head; the same array if the form is symmetric. */
    public int[] rowIds = NO_IDS;

    public int[] columnIds = NO_IDS;

    public int perturbed;
    public double smallestPivot;
    public int smallestPosition;
    public double largestPivot;

    /** For each side of a compressed panel, its rows below the head; {@link #below} is then zero. */
    public RowBlock[][] blocks = NO_BLOCKS;

    public Panel(Form form, int planes) {
        super(form, planes);
        pivots = new BlockDiagonal(planes);
        inverse = new BlockDiagonal(planes);
    }

    @Override
    public int[] ids(int side) {
        return side == 0 ? rowIds : columnIds;
    }

    /** Prepares to eliminate a head whose first positions are the consecutive unknowns from {@code firstColumn}. */
    public void start(int firstColumn) {
        if (rowIds.length < size) {
            rowIds = new int[size];
            columnIds = form.triangles() == 2 ? new int[size] : rowIds;
        }
        for (int i = 0; i < size; i++) {
            rowIds[i] = firstColumn + i;
            columnIds[i] = firstColumn + i;
        }
        pivots.reset(size);
        inverse.reset(size);
        eliminated = 0;
        perturbed = 0;
        smallestPivot = Double.POSITIVE_INFINITY;
        largestPivot = 0;
    }

    /** Enters the 1×1 pivot of the next column. */
    public void setPivot(double re, double im) {
        pivots.set(eliminated, re, im);
        if (im == 0) {
            inverse.set(eliminated, 1 / re, 0);
        } else {
            inverse.set(
                    eliminated,
                    Sliver.narrow(Complex.reciprocal(re, im)),
                    Sliver.narrow(-Complex.reciprocal(/* re= */ im, /* im= */ re)));
        }
        notePivot(Math.abs(re) + Math.abs(im), Math.abs(re) + Math.abs(im));
    }

    /** Enters the inverted pivot of the next two columns. */
    public void setPivot(PairPivot pair) {
        pivots.set(eliminated, pair, 0);
        inverse.set(eliminated, pair, PairPivot.INVERSE);
        notePivot(Sliver.narrow(pair.smallest()), Sliver.narrow(pair.largest()));
    }

    /** Withdraws all but the first pivots, which split no pair. Their columns stay as they are. */
    public void keepPivots(int count, PairPivot scratch) {
        pivots.drop(count, eliminated);
        inverse.drop(count, eliminated);
        smallestPivot = Double.POSITIVE_INFINITY;
        largestPivot = 0;
        for (eliminated = 0; eliminated < count; eliminated++) {
            if (pivots.partner(eliminated) == 0) {
                setPivot(
                        Sliver.narrow(pivots.diagonal(eliminated).re()),
                        Sliver.narrow(pivots.diagonal(eliminated).im()));
            } else if (pivots.partner(eliminated) > 0) {
                pivots.give(eliminated, scratch);
                scratch.invert(sign);
                notePivot(Sliver.narrow(scratch.smallest()), Sliver.narrow(scratch.largest()));
            }
        }
    }

    /** Becomes the other panel, in that one's place, and leaves it fit only to start again. */
    public void takeOver(Panel other) {
        shape(other.size, other.below);
        place(other.lower.data, other.lower.offset, size);
        BlockDiagonal spare = pivots;
        pivots = other.pivots;
        other.pivots = spare;
        spare = inverse;
        inverse = other.inverse;
        other.inverse = spare;
        rowIds = Arrays.copyOf(other.rowIds, size);
        columnIds = form.triangles() == 2 ? Arrays.copyOf(other.columnIds, size) : rowIds;
        eliminated = other.eliminated;
        perturbed = other.perturbed;
        smallestPivot = other.smallestPivot;
        smallestPosition = other.smallestPosition;
        largestPivot = other.largestPivot;
    }

    /** Takes an entry of the Schur complement into account for the growth. */
    public void noteSize(double magnitude) {
        if (!(magnitude <= largestPivot)) {
            largestPivot = Double.isNaN(magnitude) ? Double.POSITIVE_INFINITY : magnitude;
        }
    }

    private void notePivot(double smallest, double largest) {
        if (smallest < smallestPivot) {
            smallestPivot = smallest;
            smallestPosition = eliminated;
        }
        noteSize(largest);
    }

    /** Whether the whole head was eliminated, in its first order. */
    public boolean isUnpivoted() {
        return eliminated == size && keepsOrder(0) && keepsOrder(1);
    }

    public boolean keepsOrder(int side) {
        int[] ids = ids(side);
        for (int i = 1; i < size; i++) {
            if (ids[i] < ids[i - 1]) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean hasBlocks() {
        return blocks.length > 0;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public int eliminated() {
        return eliminated;
    }

    @Override
    public int below() {
        return below;
    }

    @Override
    public int sign() {
        return sign;
    }

    @Override
    public BlockDiagonal pivots() {
        return pivots;
    }

    @Override
    public BlockDiagonal inverse() {
        return inverse;
    }

    @Override
    public int perturbed() {
        return perturbed;
    }

    @Override
    public double smallestPivot() {
        return smallestPivot;
    }

    @Override
    public int smallestPosition() {
        return smallestPosition;
    }

    @Override
    public RowBlock[] blocks(int side) {
        return blocks[Math.min(side, blocks.length - 1)];
    }

    @Override
    public double largestPivot() {
        return largestPivot;
    }
}
