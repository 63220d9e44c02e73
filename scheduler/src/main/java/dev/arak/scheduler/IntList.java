package dev.arak.scheduler;

import java.util.Arrays;

/** A list of ints that grows at its end. */
public final class IntList {
    private static final int LEAST_CAPACITY = 16;

    private int[] values;
    private int size;

    public IntList() {
        this(LEAST_CAPACITY);
    }

    public IntList(int capacity) {
        values = new int[Math.max(LEAST_CAPACITY, capacity)];
    }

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
