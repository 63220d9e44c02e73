package dev.arak.solver.driver;

import dev.arak.kernels.factor.Sweep;
import dev.arak.solver.engine.Refusals;
import java.nio.DoubleBuffer;

/** A kind of storage in which a caller holds columns, to be solved in place. */
public interface CallersColumns<T> {
    CallersColumns<double[]> ARRAY = new CallersColumns<>() {
        @Override
        public int length(double[] columns) {
            return columns.length;
        }

        @Override
        public double get(double[] columns, int at) {
            return columns[at];
        }

        @Override
        public void read(double[] columns, int at, double[] into) {
            System.arraycopy(columns, at, into, 0, into.length);
        }

        @Override
        public void write(double[] from, double[] columns, int at) {
            System.arraycopy(from, 0, columns, at, from.length);
        }
    };

    /** From its position to its limit. */
    CallersColumns<DoubleBuffer> BUFFER = new CallersColumns<>() {
        @Override
        public int length(DoubleBuffer columns) {
            return columns.remaining();
        }

        @Override
        public double get(DoubleBuffer columns, int at) {
            return columns.get(columns.position() + at);
        }

        @Override
        public void read(DoubleBuffer columns, int at, double[] into) {
            columns.get(columns.position() + at, into);
        }

        @Override
        public void write(double[] from, DoubleBuffer columns, int at) {
            columns.put(columns.position() + at, from);
        }
    };

    int length(T columns);

    double get(T columns, int at);

    void read(T columns, int at, double[] into);

    void write(double[] from, T columns, int at);

    /**
     * Refuses, before anything is overwritten, what a solve would refuse in any column.
     *
     * @param parts the numbers in an entry
     */
    default void require(T columns, int order, int count, int leadingDimension, int parts) {
        if (count < 0) {
            throw new IllegalArgumentException("the number of columns cannot be " + count);
        }
        if (leadingDimension < order) {
            throw new IllegalArgumentException(
                    "the leading dimension is " + leadingDimension + ", and the matrix has " + order + " rows");
        }
        long needed = count == 0 ? 0 : parts * ((count - 1L) * leadingDimension + order);
        if (length(columns) < needed) {
            throw new IllegalArgumentException(
                    count + (parts == 2 ? " complex" : "") + " columns of " + order + " rows, " + leadingDimension
                            + " apart, take " + needed + " numbers, and there are " + length(columns));
        }
        // The first ones are looked at as they are copied.
        for (int column = Sweep.WIDEST; column < count; column++) {
            for (int at = parts * column * leadingDimension, end = at + parts * order; at < end; at++) {
                if (!Double.isFinite(get(columns, at))) {
                    throw Refusals.sideNotFinite();
                }
            }
        }
    }
}
