package dev.arak.testmatrices;

import java.util.function.IntConsumer;

/** A box of points, numbered from 0 with the last axis running fastest. */
final class Grid {
    private final int[] extents;
    private final int[] strides;

    Grid(int... extents) {
        this.extents = extents.clone();
        strides = new int[extents.length];
        int stride = 1;
        for (int axis = extents.length - 1; axis >= 0; axis--) {
            strides[axis] = stride;
            stride *= extents[axis];
        }
    }

    static Grid cube(int side) {
        return new Grid(side, side, side);
    }

    int axes() {
        return extents.length;
    }

    int points() {
        return extents[0] * strides[0];
    }

    int extent(int axis) {
        return extents[axis];
    }

    /** The difference between the numbers of two neighbours along an axis. */
    int stride(int axis) {
        return strides[axis];
    }

    int coordinate(int point, int axis) {
        return point / strides[axis] % extents[axis];
    }

    boolean isFirst(int point, int axis) {
        return coordinate(point, axis) == 0;
    }

    boolean isLast(int point, int axis) {
        return coordinate(point, axis) == extents[axis] - 1;
    }

    boolean isAtEnd(int point, int axis) {
        return isFirst(point, axis) || isLast(point, axis);
    }

    /** Visits, in increasing order, every point within {@code reach} steps of {@code center} along each axis. */
    void forEachNear(int center, int reach, IntConsumer action) {
        visit(center, reach, 0, 0, action);
    }

    private void visit(int center, int reach, int axis, int offset, IntConsumer action) {
        if (axis == axes()) {
            action.accept(offset);
            return;
        }
        int middle = coordinate(center, axis);
        int last = Math.min(middle + reach, extents[axis] - 1);
        for (int at = Math.max(middle - reach, 0); at <= last; at++) {
            visit(center, reach, axis + 1, offset + at * strides[axis], action);
        }
    }
}
