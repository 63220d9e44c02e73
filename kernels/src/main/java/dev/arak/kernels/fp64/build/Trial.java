package dev.arak.kernels.fp64.build;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;

import dev.arak.kernels.Form;
import dev.arak.kernels.PairPivot;
import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.dense.Twins;
import dev.arak.kernels.fp64.micro.MicroKernels;
import dev.arak.kernels.fp64.micro.Sliver;
import dev.arak.kernels.fp64.pivot.DelayedColumns;
import dev.arak.kernels.fp64.store.Panel;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * An attempt to find a panel's pivots within its head, with all that it takes to withdraw those that the rows below
 * refute. While it lasts, the id of a row or column is the panel's first column plus its first position.
 */
final class Trial {
    private static final int LONGEST_FRONT = 1 << 30;

    /** Where the pivots are sought: in the planned panel, or in one that has the inherited columns too. */
    Panel panel;

    private Panel planned;
    private final Panel grown;
    private double[] room = {};

    /** The panel as it was before any pivot. */
    private final Twins backup;

    private final PairPivot pair = new PairPivot();
    private final int[][] inheritedIds;
    private int firstColumn;

    /** The leading pivots that no row has refuted. */
    private volatile int sound;

    Trial(Form form, int planes) {
        grown = new Panel(form, planes);
        panel = grown;
        planned = grown;
        backup = new Twins(form, planes);
        inheritedIds = new int[form.triangles()][0];
    }

    /** Takes the head of a panel, whose other rows may still be waiting for updates. */
    void begin(Panel opened, int index, List<DelayedColumns> inherited, PackedBuilder builder) {
        PanelLayout layout = builder.shape.layout();
        planned = opened;
        firstColumn = layout.firstColumn(index);
        panel = inherited.isEmpty() ? planned : grow(inherited, layout, builder.growth);
        panel.start(firstColumn);
        backup.shape(panel.size, panel.below);
        backup.place(Sliver.atLeast(backup.lower.data, backup.length(panel.size)), 0, panel.size);
        backup.copy(panel, 0, Sliver.count(panel.size), 0, panel.size);
        sound = panel.size;
    }

    private Panel grow(List<DelayedColumns> inherited, PanelLayout layout, LongConsumer growth) {
        grown.shape(
                planned.size
                        + inherited.stream().mapToInt(DelayedColumns::count).sum(),
                planned.below);
        makeRoom((long) grown.slivers() * ROWS * grown.size * grown.form.triangles() * grown.lower.planes, growth);
        Arrays.fill(room, 0, grown.length(grown.size), 0);
        grown.place(room, 0, grown.size);
        grown.start(firstColumn);
        grown.copy(planned, 0, Sliver.count(planned.size), 0, planned.size);
        int position = planned.size;
        for (DelayedColumns columns : inherited) {
            columns.moveInto(grown, position, layout);
            position += columns.count();
            growth.accept(-columns.bytes());
        }
        Arrays.setAll(inheritedIds, side -> Arrays.copyOfRange(grown.ids(side), planned.size, grown.size));
        return grown;
    }

    /** For a front and its backup, and half as much again. */
    private void makeRoom(long length, LongConsumer growth) {
        if (length > room.length) {
            growth.accept(2 * (length + length / 2 - room.length) * Double.BYTES);
            if (length > LONGEST_FRONT) {
                throw new OutOfMemoryError("delayed pivots have made a panel too large for one array");
            }
            room = Sliver.atLeast(room, (int) length);
        }
    }

    /** The slivers by which the inherited columns have pushed the rows below the head down. */
    int shift() {
        return panel.slivers() - planned.slivers();
    }

    /** Takes slivers below the head, numbered as in {@link #panel}, which have all their updates. */
    void take(int side, int from, int to) {
        for (int sliver = from; sliver < to; sliver++) {
            if (panel != planned) {
                panel.block(side).copy(sliver, 0, planned.block(side), sliver - shift(), 0, planned.size);
            }
            backup.block(side).copy(sliver, 0, panel.block(side), sliver, 0, panel.size);
        }
    }

    /** Holds a solved sliver of L against the threshold. */
    void test(int sliver, MicroKernels micro, double limit) {
        Block l = panel.lower;
        int columns = Math.min(sound, panel.eliminated);
        if (!micro.isBounded(l.data, l.sliver(sliver), columns * l.planes, limit)) {
            int column = 0;
            while (micro.isBounded(l.data, l.sliver(sliver) + l.columnAt(column), l.planes, limit)) {
                column++;
            }
            refute(column);
        }
    }

    private synchronized void refute(int column) {
        sound = Math.min(sound, column);
    }

    /**
     * Keeps the sound pivots, and gives the other columns their first values, which lack the updates of those. The
     * result is in the planned panel's object, but may lie in this one's room.
     */
    void end() {
        if (sound < panel.eliminated) {
            panel.keepPivots(panel.pivots.partner(sound) < 0 ? sound - 1 : sound, pair);
        }
        for (int side = 0; side < inheritedIds.length; side++) {
            for (int column = panel.eliminated; column < panel.size; column++) {
                restore(side, column);
            }
        }
        if (panel != planned) {
            for (int side = 0; side < inheritedIds.length; side++) {
                int[] ids = panel.ids(side);
                for (int i = 0; i < panel.size; i++) {
                    int inherited = ids[i] - firstColumn - planned.size;
                    ids[i] = inherited < 0 ? ids[i] : inheritedIds[side][inherited];
                }
            }
            planned.takeOver(grown);
        }
        panel = grown;
        planned = grown;
    }

    private void restore(int side, int column) {
        Block block = panel.block(side);
        int first = panel.ids(1 - side)[column] - firstColumn;
        for (int row = 0; row < panel.head(); row++) {
            if (row < column || row >= panel.size) {
                block.set(block.at(row, column), 0, 0);
                continue;
            }
            int firstRow = panel.ids(side)[row] - firstColumn;
            boolean mirrored = firstRow < first;
            Block from = firstRow == first ? backup.lower : backup.block(mirrored ? 1 - side : side);
            int at = from.at(Math.max(firstRow, first), Math.min(firstRow, first));
            block.set(block.at(row, column), from.re(at), mirrored ? panel.sign * from.im(at) : from.im(at));
        }
        for (int sliver = Sliver.count(panel.size); sliver < panel.slivers(); sliver++) {
            block.copy(sliver, column, backup.block(side), sliver, first, 1);
        }
    }
}
