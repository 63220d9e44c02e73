package dev.arak.matrix.formats;

import dev.arak.matrix.internal.DenseArrays;
import dev.arak.matrix.internal.Entries;
import dev.arak.matrix.internal.InvalidEntryException;
import dev.arak.matrix.internal.Limits;
import dev.arak.matrix.internal.Mirror;
import dev.arak.matrix.internal.SparseBuilder;
import dev.arak.matrix.io.LineReader;
import java.io.IOException;
import java.util.Arrays;

/** Matrix Market's array format: one value a line, down the columns; under a symmetry, the lower triangle only. */
final class ArrayParser extends MatrixParser {
    private int valuesRead;

    // The value that was read last, and its position.
    private double real;
    private double imaginary;
    private int row;
    private int column;

    ArrayParser(LineReader in, Header header) {
        super(in, header);
        row = firstRow(0) - 1;
    }

    static long entries(long rows, long columns, Mirror symmetry) {
        return switch (symmetry) {
            case GENERAL -> rows * columns;
            case SYMMETRIC, HERMITIAN -> rows * (rows + 1) / 2;
            case SKEW_SYMMETRIC -> rows * (rows - 1) / 2;
        };
    }

    @Override
    void readEntries(SparseBuilder builder) throws IOException {
        while (nextValue()) {
            if (real != 0 || imaginary != 0) {
                add(builder, row, column, real, imaginary);
            }
        }
    }

    @Override
    DenseArrays dense() throws IOException {
        if ((long) header.rows() * header.columns() > Limits.MAX_SIZE) {
            return super.dense(); // which refuses it
        }
        int length = header.rows() * header.columns();
        double[] reals = {};
        double[] imaginaries = {};
        while (nextValue()) {
            int at = row + column * header.rows();
            reals = withRoomFor(reals, at, length);
            reals[at] = real;
            if (header.isComplex()) {
                imaginaries = withRoomFor(imaginaries, at, length);
                imaginaries[at] = imaginary;
            }
        }
        reals = mirrored(reals, header.symmetry().real(1));
        if (!header.isComplex()) {
            return new DenseArrays(header.rows(), header.columns(), reals, null);
        }
        imaginaries = mirrored(imaginaries, header.symmetry().imaginary(1));
        return new DenseArrays(header.rows(), header.columns(), reals, imaginaries);
    }

    private boolean nextValue() throws IOException {
        boolean found = in.nextDataLine();
        if (found != (valuesRead < header.entries())) {
            throw in.fault(found ? header.excess() : header.truncation(valuesRead));
        }
        valuesRead++;
        if (!found) {
            return false;
        }
        if (++row == header.rows()) {
            row = firstRow(++column);
        }
        real = in.number("the value");
        imaginary = header.isComplex() ? in.number("the imaginary part") : 0;
        in.endLine(header.isComplex() ? "a real part and an imaginary part" : "one real value on a line");
        try {
            Entries.check(header.symmetry(), row, column, real, imaginary);
        } catch (InvalidEntryException e) {
            throw restated(e);
        }
        return true;
    }

    private int firstRow(int ofColumn) {
        return switch (header.symmetry()) {
            case GENERAL -> 0;
            case SYMMETRIC, HERMITIAN -> ofColumn;
            case SKEW_SYMMETRIC -> ofColumn + 1;
        };
    }

    /** The arrays grow with the values that really arrive. */
    private static double[] withRoomFor(double[] values, int at, int length) {
        return at < values.length ? values : Arrays.copyOf(values, Limits.grown(at, length));
    }

    private double[] mirrored(double[] values, double sign) {
        if (header.symmetry() == Mirror.GENERAL) {
            return values;
        }
        int order = header.rows();
        double[] whole = Arrays.copyOf(values, order * order);
        for (int j = 0; j < order; j++) {
            for (int i = j + 1; i < order; i++) {
                whole[j + i * order] = sign * whole[i + j * order] + 0.0; // never a negative zero
            }
        }
        return whole;
    }
}
