package dev.arak.matrix.formats;

import dev.arak.matrix.formats.Header.Field;
import dev.arak.matrix.io.FormatFault;
import dev.arak.matrix.io.LineReader;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Some consecutive lines of a coordinate file, which one thread parses. Its line numbers are as if they followed the header. */
final class EntryBatch {
    private static final int BYTES = 1 << 16;

    final LineReader in;
    private final Header header;
    private final boolean vector;
    private final String contents;

    /** The entries before any fault. The line of one that could not be read follows theirs. */
    int size;

    int[] rows = {};
    int[] columns = {};
    double[] reals = {};
    double[] imaginaries = {};
    int[] lines = {};

    /** Of the entry after the last. */
    @Nullable
    FormatFault fault;

    /** Of the stream, behind these lines. */
    @Nullable
    FormatFault streamFault;

    EntryBatch(LineReader source, Header header, boolean vector) {
        in = source.sibling();
        this.header = header;
        this.vector = vector;
        contents = switch (header.field()) {
            case PATTERN -> "a position, as the banner says pattern";
            case REAL -> "a position and one real value";
            case COMPLEX -> "a position, a real part and an imaginary part";
        };
    }

    /** Takes the next lines, and tells whether more may follow. */
    boolean load(LineReader source) throws IOException {
        size = 0;
        try {
            return source.handOver(in, BYTES);
        } catch (FormatFault damage) {
            streamFault = damage;
            return false;
        }
    }

    void parse() throws IOException {
        try {
            while (in.nextDataLine()) {
                readEntry();
            }
        } catch (FormatFault bad) {
            fault = bad;
        }
    }

    // A method of its own is compiled after a few hundred calls, long before the loop around it would be.
    private void readEntry() throws FormatFault {
        if (size == rows.length) {
            grow();
        }
        lines[size] = (int) (in.line() - header.line());
        int row = in.count("the row");
        int column = vector ? 1 : in.count("the column");
        if (row == 0 || column == 0) {
            throw in.fault("entry (" + row + ", " + column + ") has an index of 0, but rows and columns count from 1");
        }
        rows[size] = row - 1;
        columns[size] = column - 1;
        reals[size] = header.field() == Field.PATTERN ? 1 : in.number("the value");
        imaginaries[size] = header.isComplex() ? in.number("the imaginary part") : 0;
        in.endLine(contents);
        size++;
    }

    private void grow() {
        int room = 2 * size + 256;
        rows = Arrays.copyOf(rows, room);
        columns = Arrays.copyOf(columns, room);
        reals = Arrays.copyOf(reals, room);
        imaginaries = Arrays.copyOf(imaginaries, room);
        lines = Arrays.copyOf(lines, room);
    }
}
