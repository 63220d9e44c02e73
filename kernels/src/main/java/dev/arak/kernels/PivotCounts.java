package dev.arak.kernels;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;

/** What pivoting did. It is filled in place, so that a loop of factorizations makes no garbage. */
public final class PivotCounts {
    private int twoByTwo;
    private int delayed;
    private int perturbed;
    private double smallest = Double.POSITIVE_INFINITY;
    private int smallestColumn = -1;
    private double largest;

    public void clear() {
        twoByTwo = 0;
        delayed = 0;
        perturbed = 0;
        smallest = Double.POSITIVE_INFINITY;
        smallestColumn = -1;
        largest = 0;
    }

    public void add(int pairs, int late, int replaced) {
        twoByTwo += pairs;
        delayed += late;
        perturbed += replaced;
    }

    public void addSizes(double least, int column, double most) {
        if (least < smallest) {
            smallest = least;
            smallestColumn = column;
        }
        largest = Math.max(largest, most);
    }

    /** Gives the column another name. */
    public void renumber(int[] order) {
        smallestColumn = smallestColumn < 0 ? -1 : order[smallestColumn];
    }

    public int twoByTwo() {
        return twoByTwo;
    }

    /** The columns that were eliminated later than planned. */
    public int delayed() {
        return delayed;
    }

    /** The pivots that static pivoting or regularization replaced. */
    public int perturbed() {
        return perturbed;
    }

    /** About the least singular value of D. */
    public double smallest() {
        return smallest;
    }

    /** The column that has it, or -1 in an empty matrix. */
    public int smallestColumn() {
        return smallestColumn;
    }

    /** The largest entry of D; infinite if an entry has overflowed. */
    public double largest() {
        return largest;
    }

    public void write(Encoder out) {
        out.putArray(new int[] {twoByTwo, delayed, perturbed, smallestColumn});
        out.putDouble(smallest);
        out.putDouble(largest);
    }

    public static PivotCounts read(Decoder in) {
        PivotCounts read = new PivotCounts();
        int[] counts = in.getIntArray(4);
        read.add(counts[0], counts[1], counts[2]);
        read.addSizes(in.getDouble(), counts[3], in.getDouble());
        return read;
    }

    public void add(PivotCounts part) {
        add(part.twoByTwo, part.delayed, part.perturbed);
        addSizes(part.smallest, part.smallestColumn, part.largest);
    }
}
