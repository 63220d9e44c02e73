package dev.arak.matrix.formats;

import dev.arak.matrix.internal.SparseBuilder;
import dev.arak.matrix.io.FormatFault;
import dev.arak.matrix.io.LineReader;
import java.io.IOException;
import java.util.BitSet;

/** Matrix Market's coordinate format: a position and a value on each line, in any order. */
final class CoordinateParser extends MatrixMarketParser {
    private final boolean vector;

    /** Faults that show only once the entries are sorted are traced back to their lines through this. */
    private final BitSet entryLines = new BitSet();

    CoordinateParser(LineReader in, Header header, boolean vector) {
        super(
                in,
                header,
                switch (header.field()) {
                    case PATTERN -> "a position, as the banner says pattern";
                    case REAL -> "a position and one real value";
                    case COMPLEX -> "a position, a real part and an imaginary part";
                });
        this.vector = vector;
    }

    @Override
    void readEntries(SparseBuilder builder) throws IOException {
        builder.expect(header.entries());
        while (nextEntry()) {
            readEntry(builder);
        }
    }

    // A method of its own is compiled after a few hundred calls, long before the loop around it would be.
    private void readEntry(SparseBuilder builder) throws FormatFault {
        int row = in.count("the row");
        int column = vector ? 1 : in.count("the column");
        if (row == 0 || column == 0) {
            throw in.fault("entry (" + row + ", " + column + ") has an index of 0, but rows and columns count from 1");
        }
        readValue();
        add(builder, row - 1, column - 1, real, imaginary);
        if (in.line() < Integer.MAX_VALUE) {
            entryLines.set((int) in.line());
        }
    }

    @Override
    long lineOf(int ordinal) {
        return entryLines.stream().skip(ordinal).findFirst().orElse(0);
    }
}
