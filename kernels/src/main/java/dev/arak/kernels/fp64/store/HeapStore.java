package dev.arak.kernels.fp64.store;

import dev.arak.kernels.factor.FactorShape;
import dev.arak.kernels.fp64.dense.RowBlock;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Panels on the heap, where they never move, so that to pin them is to do nothing. */
public final class HeapStore extends Panels implements PanelStore.Pinned {

    private final Slabs slabs;

    /** Room for the panels that have outgrown their place, kept for the next factor. */
    private final Map<Integer, double[]> overflow = new ConcurrentHashMap<>();

    /** @param rooms the array elements to plan for each panel */
    public HeapStore(FactorShape shape, int[] rooms) {
        super(shape);
        slabs = new Slabs(rooms);
    }

    @Override
    public Panel open(int panel) {
        return panels[panel];
    }

    @Override
    public void place(int index, int columns) {
        Panel panel = panels[index];
        int length = panel.length(columns);
        if (length <= slabs.length(index)) {
            panel.place(slabs.array(index), slabs.offset(index), columns);
        } else {
            panel.place(
                    overflow.compute(
                            index, (key, old) -> old != null && old.length >= length ? old : new double[length]),
                    0,
                    columns);
        }
    }

    @Override
    public long shortfall(int index, int columns) {
        int length = panels[index].length(columns);
        if (length <= slabs.length(index)) {
            return 0;
        }
        double[] old = overflow.get(index);
        return (long) Math.max(0, length - (old == null ? 0 : old.length)) * Double.BYTES;
    }

    @Override
    public long pendingBytes() {
        return slabs.pendingLength() * Double.BYTES;
    }

    @Override
    public void clear() {
        for (int index = 0; shape.compression().tolerance() > 0 && index < panels.length; index++) {
            panels[index].blocks = Panel.NO_BLOCKS;
        }
    }

    @Override
    public long bytes() {
        long length = slabs.totalLength();
        for (double[] room : overflow.values()) {
            length += room.length;
        }
        for (Panel panel : panels) {
            for (RowBlock[] side : panel.blocks) {
                length += Arrays.stream(side).mapToLong(RowBlock::length).sum();
            }
        }
        return length * Double.BYTES;
    }

    @Override
    public Pinned pin(int fromPanel, int toPanel) {
        return this;
    }

    @Override
    public double[] array(int panel) {
        return slabs.array(panel);
    }

    @Override
    public int offset(int panel) {
        return slabs.offset(panel);
    }

    @Override
    public int length(int panel) {
        return slabs.length(panel);
    }

    @Override
    public void close() {}
}
