package dev.arak.matrix.formats;

import dev.arak.matrix.formats.Header.Field;
import dev.arak.matrix.io.FormatFault;
import dev.arak.matrix.io.LineReader;
import java.io.IOException;

/** What Matrix Market's two formats share: one entry a line, and exactly as many as the header declares. */
abstract sealed class MatrixMarketParser extends MatrixParser permits CoordinateParser, ArrayParser {
    private final String lineContents;
    private int entriesRead;

    /** The value that {@link #readValue} read last. A pattern's stays 1. */
    double real = 1;

    double imaginary;

    MatrixMarketParser(LineReader in, Header header, String lineContents) {
        super(in, header);
        this.lineContents = lineContents;
    }

    /** Moves to the next entry's line, and tells whether there is one. */
    final boolean nextEntry() throws IOException {
        boolean found = in.nextDataLine();
        if (found != (entriesRead++ < header.entries())) {
            throw miscount(found);
        }
        return found;
    }

    /** Reads the rest of an entry's line. */
    final void readValue() throws FormatFault {
        if (header.field() != Field.PATTERN) {
            real = in.number("the value");
        }
        if (header.isComplex()) {
            imaginary = in.number("the imaginary part");
        }
        in.endLine(lineContents);
    }

    private FormatFault miscount(boolean tooMany) {
        String declared = header.entries() + " entries that line " + header.line() + " declares";
        return in.fault(
                tooMany
                        ? "there are more than the " + declared
                        : "the file is truncated: it ends after " + (entriesRead - 1) + " of the " + declared);
    }
}
