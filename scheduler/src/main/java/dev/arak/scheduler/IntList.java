package dev.arak.scheduler;

import java.util.Arrays;

/** A list of ints that grows at its end. */
public final class IntList {
    private int[] values = new int[16];
    private int size;

    public void add(int value) {
        if (size == values.length) {
            if (size > Integer.MAX_VALUE / 3 * 2) {
                throw new OutOfMemoryError("a list of more than " + size + " indices");
            }
            values = Arrays.copyOf(values, size + size / 2);
        }
        values[size++] = value;
    }

    public int get(int index) {
        return values[index];
    }

    public int size() {
        return size;
    }

    public void sort() {
        sort(0, size);
    }

    public void sort(int from, int to) {
        Arrays.sort(values, from, to);
    }

    public void clear() {
        size = 0;
    }

    public int[] toArray() {
        return Arrays.copyOf(values, size);
    }
}
