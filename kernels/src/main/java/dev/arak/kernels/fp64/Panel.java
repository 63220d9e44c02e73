package dev.arak.kernels.fp64;

import dev.arak.kernels.Complex;
import dev.arak.kernels.Form;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * One panel of the factor. Delayed pivots change the size of its head and the number of its columns, but never its
 * rows below the head, so the pattern of updates between panels is fixed by the analysis.
 */
final class Panel extends Twins {
    private static final int[] NO_IDS = {};
    private static final RowBlock[][] NO_BLOCKS = {};
    private static final double[] NO_VALUES = {};

    final BlockDiagonal pivots;
    final BlockDiagonal inverse;

    /** The columns that were eliminated here. The other rows of the head were passed on to the parent. */
    int eliminated;

    /** The equation and the unknown at each position of the head; the same array if the form is symmetric. */
    int[] rowIds = NO_IDS;

    int[] columnIds = NO_IDS;

    int perturbed;
    double smallestPivot;
    int smallestPosition;

    /** Storage for a panel that has outgrown its place, kept for the next factorization. */
    double[] overflow = NO_VALUES;

    /** The panel as it was before the attempt to pivot within its head, while that attempt lasts. */
    @Nullable
    Twins backup;

    /** Set by any worker that finds that attempt to have failed. */
    volatile boolean rejected;

    /** For each side of a compressed panel, its rows below the head; {@link #below} is then zero. */
    RowBlock[][] blocks = NO_BLOCKS;

    private double @Nullable [] room;
    private @Nullable List<DelayedColumns> inherited;

    Panel(Form form, int planes) {
        super(form, planes);
        pivots = new BlockDiagonal(planes);
        inverse = new BlockDiagonal(planes);
    }

    /** The ids of the rows of a block's head. */
    int[] ids(int side) {
        return side == 0 ? rowIds : columnIds;
    }

    /** Prepares to eliminate a head whose first positions are the consecutive unknowns from {@code firstColumn}. */
    void start(int firstColumn) {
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
    }

    /** Enters the 1×1 pivot of the next column. */
    void setPivot(double re, double im) {
        pivots.set(eliminated, re, im);
        if (im == 0) {
            inverse.set(eliminated, 1 / re, 0);
        } else {
            Complex reciprocal = new Complex(re, im).reciprocal();
            inverse.set(eliminated, Sliver.narrow(reciprocal.re()), Sliver.narrow(reciprocal.im()));
        }
        notePivot(Math.abs(re) + Math.abs(im));
    }

    void notePivot(double magnitude) {
        if (magnitude < smallestPivot) {
            smallestPivot = magnitude;
            smallestPosition = eliminated;
        }
    }

    /** Whether the whole head was eliminated, in its first order. */
    boolean isUnpivoted() {
        return eliminated == size && keepsOrder(0) && keepsOrder(1);
    }

    boolean keepsOrder(int side) {
        int[] ids = ids(side);
        for (int i = 1; i < size; i++) {
            if (ids[i] < ids[i - 1]) {
                return false;
            }
        }
        return true;
    }

    boolean hasBlocks() {
        return blocks.length > 0;
    }

    void forgetBlocks() {
        if (hasBlocks()) {
            blocks = NO_BLOCKS;
            place(NO_VALUES, 0, 0);
        }
    }

    /** Space for the whole panel; the same for all its tiles. */
    synchronized double[] borrowRoom(Queue<double[]> spares) {
        if (room == null) {
            room = Sliver.atLeast(Objects.requireNonNullElse(spares.poll(), NO_VALUES), length(size));
        }
        return room;
    }

    synchronized double[] returnRoom() {
        double[] borrowed = Objects.requireNonNull(room);
        room = null;
        return borrowed;
    }

    synchronized void inherit(DelayedColumns columns) {
        if (inherited == null) {
            inherited = new ArrayList<>();
        }
        inherited.add(columns);
    }

    /** To be asked only once the children are final. */
    boolean hasInherited() {
        return inherited != null;
    }

    /** Removes the columns that the children passed on, and gives them in an order that no race has touched. */
    List<DelayedColumns> takeInherited() {
        List<DelayedColumns> taken = inherited;
        if (taken == null) {
            return List.of();
        }
        inherited = null;
        taken.sort(Comparator.comparingInt(DelayedColumns::origin));
        return taken;
    }
}
