package dev.arak.kernels.fp64.pivot;

import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.kernels.factor.FactorShape;
import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.dense.Twins;
import dev.arak.kernels.fp64.store.Panel;
import java.util.Arrays;
import java.util.stream.Stream;

/** The columns (and for LU the rows) that found no pivot in a panel, fully updated, on their way to its parent. */
public final class DelayedColumns {
    private final int origin;
    private final Twins values;
    private final int[][] ids;

    /** Copies them out of the panel, where they follow the eliminated ones. */
    public DelayedColumns(int origin, Panel panel) {
        this.origin = origin;
        int count = panel.size - panel.eliminated;
        values = new Twins(panel.form, panel.lower.planes);
        values.shape(panel.size, panel.below);
        values.place(new double[values.length(count)], 0, count);
        values.copy(panel, 0, panel.slivers(), panel.eliminated, count);
        ids = new int[panel.form.triangles()][];
        Arrays.setAll(ids, side -> Arrays.copyOfRange(panel.ids(side), panel.eliminated, panel.size));
    }

    /** Reads what {@link #write} wrote. */
    public DelayedColumns(FactorShape shape, Decoder in) {
        origin = in.getInt(0, shape.layout().panels() - 1, "a panel");
        ids = new int[shape.form().triangles()][];
        Arrays.setAll(ids, side -> in.getIntArray());
        values = new Twins(shape.form(), shape.planes());
        values.shape(
                in.getInt(0, shape.layout().order(), "the size of a head"),
                shape.layout().below(origin));
        values.place(new double[values.length(ids[0].length)], 0, ids[0].length);
        in.getDoubles(values.lower.data, 0, values.lower.data.length);
    }

    public void write(Encoder out) {
        out.putInt(origin);
        Stream.of(ids).forEach(out::putArray);
        out.putInt(values.size);
        out.putDoubles(values.lower.data, 0, values.lower.data.length);
    }

    /** The bytes that a panel's delayed columns will take. */
    public static long bytes(Panel panel) {
        return (long) panel.length(panel.size - panel.eliminated) * Double.BYTES;
    }

    public long bytes() {
        return (long) values.lower.data.length * Double.BYTES;
    }

    public int origin() {
        return origin;
    }

    public int firstUnknown() {
        return ids[ids.length - 1][0];
    }

    public int count() {
        return ids[0].length;
    }

    /** Writes them into the parent's head from {@code position} on, which is after the parent's own columns. */
    public void moveInto(Panel parent, int position, PanelLayout layout) {
        int[] targetRows = rowsIn(parent, layout);
        int firstRow = values.size - count();
        for (int side = 0; side < ids.length; side++) {
            System.arraycopy(ids[side], 0, parent.ids(side), position, count());
            Block from = values.block(side);
            Block to = parent.block(side);
            Block twin = parent.block(1 - side);
            for (int j = 0; j < count(); j++) {
                for (int i = j; i < count(); i++) {
                    int at = from.at(firstRow + i, j);
                    to.set(to.at(position + i, position + j), from.re(at), from.im(at));
                }
                for (int i = 0; i < values.below; i++) {
                    int at = from.at(values.head() + i, j);
                    if (targetRows[i] < position) {
                        twin.set(twin.at(position + j, targetRows[i]), from.re(at), parent.sign * from.im(at));
                    } else {
                        to.set(to.at(targetRows[i], position + j), from.re(at), from.im(at));
                    }
                }
            }
        }
    }

    /** Each of the origin's rows below its head is a column of the parent or one of the parent's rows below. */
    private int[] rowsIn(Panel parent, PanelLayout layout) {
        int index = layout.parent(origin);
        int[] targetRows = new int[values.below];
        for (int i = 0; i < values.below; i++) {
            int row = layout.rows()[layout.rowStart(origin) + i];
            int column = row - layout.firstColumn(index);
            targetRows[i] = column < layout.width(index) ? column : parent.head() + layout.rowsBefore(index, row);
        }
        return targetRows;
    }
}
