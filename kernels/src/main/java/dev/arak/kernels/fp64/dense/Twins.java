package dev.arak.kernels.fp64.dense;

import dev.arak.kernels.Form;
import dev.arak.kernels.fp64.micro.Sliver;

/**
 * Columns of L and the same columns of U, in one array. Each block has a head, the square on the diagonal padded to
 * whole slivers, and then the rows below it. Before the columns are eliminated, the blocks hold the lower triangles of
 * A and of Aᵀ, and A's diagonal is in {@link #lower}. What stands above the diagonal of a head means nothing.
 */
public class Twins {
    public final Form form;
    public final Block lower;

    /** The same object as {@link #lower} if the form is symmetric. */
    public final Block upper;

    /** -1 if U = conj(L), so that the imaginary parts of {@link #upper} are to be negated, and otherwise 1. */
    public final int sign;

    /** The order of the head. */
    public int size;

    /** The rows below it. */
    public int below;

    public Twins(Form form, int planes) {
        this.form = form;
        lower = new Block(planes);
        upper = form.triangles() == 2 ? new Block(planes) : lower;
        sign = form.conjugates() ? -1 : 1;
    }

    /** Block 0 is {@link #lower}, block 1 {@link #upper}. */
    public final Block block(int side) {
        return side == 0 ? lower : upper;
    }

    /** The first row below the head. */
    public final int head() {
        return Sliver.padded(size);
    }

    public final int slivers() {
        return Sliver.count(size) + Sliver.count(below);
    }

    public final void shape(int order, int rowsBelow) {
        size = order;
        below = rowsBelow;
    }

    /** The array elements that this many columns take. */
    public final int length(int columns) {
        return form.triangles() * Block.length(head() + below, columns, lower.planes);
    }

    public final void place(double[] array, int offset, int columns) {
        lower.place(array, offset, columns);
        upper.place(array, offset + length(columns) - length(columns) / form.triangles(), columns);
    }

    /** The entries have been copied to another place. */
    public final void move(double[] array, int offset) {
        int gap = upper.offset - lower.offset;
        lower.data = array;
        upper.data = array;
        lower.offset = offset;
        upper.offset = offset + gap;
    }

    /** The same entries, whatever becomes of this object. */
    public final Twins view() {
        Twins view = new Twins(form, lower.planes);
        view.shape(size, below);
        view.place(lower.data, lower.offset, size);
        return view;
    }

    /** Fills a range of slivers from the columns of the source that begin at {@code firstColumn}. */
    public final void copy(Twins source, int fromSliver, int toSliver, int firstColumn, int columns) {
        for (int side = 0; side < form.triangles(); side++) {
            for (int sliver = fromSliver; sliver < toSliver; sliver++) {
                block(side).copy(sliver, 0, source.block(side), sliver, firstColumn, columns);
            }
        }
    }
}
