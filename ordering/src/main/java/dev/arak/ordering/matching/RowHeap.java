package dev.arak.ordering.matching;

import java.util.Arrays;

/** A binary heap of rows, ordered by keys that its owner holds and may lower. */
final class RowHeap {
    private static final int ABSENT = -1;

    private final double[] keys;
    private final int[] rows;
    private final int[] slotOf;
    private int size;

    RowHeap(double[] keys) {
        this.keys = keys;
        rows = new int[keys.length];
        slotOf = new int[keys.length];
        Arrays.fill(slotOf, ABSENT);
    }

    boolean isEmpty() {
        return size == 0;
    }

    /** Adds a row, or restores the heap after its key has fallen. */
    void offer(int row) {
        int slot = slotOf[row] == ABSENT ? size++ : slotOf[row];
        while (slot > 0 && keys[row] < keys[rows[(slot - 1) / 2]]) {
            put(slot, rows[(slot - 1) / 2]);
            slot = (slot - 1) / 2;
        }
        put(slot, row);
    }

    int poll() {
        int least = rows[0];
        int sinking = rows[--size];
        int slot = 0;
        while (slot < size / 2) {
            int child = 2 * slot + 1;
            if (child + 1 < size && keys[rows[child + 1]] < keys[rows[child]]) {
                child++;
            }
            if (keys[sinking] <= keys[rows[child]]) {
                break;
            }
            put(slot, rows[child]);
            slot = child;
        }
        put(slot, sinking);
        slotOf[least] = ABSENT;
        return least;
    }

    void clear() {
        while (size > 0) {
            slotOf[rows[--size]] = ABSENT;
        }
    }

    private void put(int slot, int row) {
        rows[slot] = row;
        slotOf[row] = slot;
    }
}
