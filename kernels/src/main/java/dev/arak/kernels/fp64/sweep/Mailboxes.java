package dev.arak.kernels.fp64.sweep;

import java.util.Arrays;

/** Numbers that one task of a sweep leaves for later ones. Each box grows to what it is given. */
final class Mailboxes {

    private double[][] boxes = {};

    void reserve(int count) {
        boxes = new double[count][0];
    }

    void put(int box, int at, double[] values, int length) {
        if (boxes[box].length < at + length) {
            boxes[box] = Arrays.copyOf(boxes[box], at + length);
        }
        System.arraycopy(values, 0, boxes[box], at, length);
    }

    double[] get(int box) {
        return boxes[box];
    }

    void addTo(double[] sums, int box, int at, int length) {
        double[] values = boxes[box];
        for (int i = 0; i < length; i++) {
            sums[i] += values[at + i];
        }
    }
}
