package dev.arak.ordering.separator;

import dev.arak.ordering.support.WorkArrays;
import java.util.Arrays;

/** A division of a graph's vertices into a left part, a right part, and a cut that meets every path between them. */
public final class Separator {
    public static final byte LEFT = 0;
    public static final byte RIGHT = 1;
    public static final byte CUT = 2;

    /** A part holds at least this share of the weight outside the cut, which keeps the tree's depth logarithmic. */
    private static final double LEAST_SHARE = 0.15;

    private static final double LOPSIDED = 1e24;

    public byte[] sides = WorkArrays.NO_BYTES;
    /** The weight of each side. */
    final int[] weights = new int[3];
    /** The vertices of the cut, in the first {@link #cutSize} places. */
    int[] cut = WorkArrays.NO_INTS;

    int cutSize;

    /**
     * What all searches minimize: the cut's weight over the product of the parts' shares, so that a lighter cut may buy
     * some imbalance. Lopsided divisions cost more than any other, and less as they even out.
     */
    static double cost(int cutWeight, int onePart, int otherPart) {
        double both = (double) onePart + otherPart;
        int smaller = Math.min(onePart, otherPart);
        if (smaller <= LEAST_SHARE * both) {
            return LOPSIDED * (2 - smaller / (both + 1));
        }
        return cutWeight * both * (both + cutWeight) / ((double) onePart * otherPart);
    }

    public double cost() {
        return cost(weights[CUT], weights[LEFT], weights[RIGHT]);
    }

    /** Whether the division is not lopsided, and its cut leaves most of the graph. */
    public boolean isUsable() {
        return cost() < LOPSIDED && weights[CUT] <= weights[LEFT] + weights[RIGHT];
    }

    byte lighterPart() {
        return weights[LEFT] <= weights[RIGHT] ? LEFT : RIGHT;
    }

    static byte opposite(byte part) {
        return (byte) (part ^ 1);
    }

    /** Starts a division of this many vertices, to be filled by {@link #place}. */
    void clear(int size) {
        sides = WorkArrays.atLeast(sides, size);
        Arrays.fill(weights, 0);
        cutSize = 0;
    }

    void place(int v, byte side, int weight) {
        sides[v] = side;
        weights[side] += weight;
        if (side == CUT) {
            list(v);
        }
    }

    /** Adds a vertex to the list of the cut. */
    void list(int v) {
        if (cutSize == cut.length) {
            cut = Arrays.copyOf(cut, WorkArrays.grown(cutSize, cutSize + 64));
        }
        cut[cutSize++] = v;
    }

    void copy(Separator other, int size) {
        sides = WorkArrays.atLeast(sides, size);
        cut = WorkArrays.atLeast(cut, other.cutSize);
        cutSize = other.cutSize;
        System.arraycopy(other.sides, 0, sides, 0, size);
        System.arraycopy(other.cut, 0, cut, 0, cutSize);
        System.arraycopy(other.weights, 0, weights, 0, weights.length);
    }
}
