package dev.arak.matrix.formats;

import dev.arak.matrix.internal.DenseArrays;
import dev.arak.matrix.internal.InvalidEntryException;
import dev.arak.matrix.internal.Limits;
import dev.arak.matrix.internal.SparseArrays;
import dev.arak.matrix.internal.SparseBuilder;
import dev.arak.matrix.io.FormatFault;
import dev.arak.matrix.io.LineReader;
import java.io.IOException;
import java.io.InputStream;

/** A matrix file whose header has been read. One call of {@link #sparse} or {@link #dense} reads the rest. */
abstract sealed class MatrixParser permits CoordinateParser, ArrayParser, HarwellBoeingParser {
    final LineReader in;
    final Header header;

    MatrixParser(LineReader in, Header header) {
        this.in = in;
        this.header = header;
    }

    /** Recognizes the format by the first line that is not blank. */
    static MatrixParser open(InputStream stream, String file) throws IOException {
        var in = new LineReader(stream, file);
        while (in.nextLine()) {
            String first = in.rest();
            if (MatrixMarketHeader.isBanner(first)) {
                return MatrixMarketHeader.read(in);
            }
            if (!first.isBlank()) {
                return HarwellBoeingHeader.read(in, unrecognized(first));
            }
        }
        throw in.fault("the file is empty");
    }

    private static String unrecognized(String firstLine) {
        if (firstLine.indexOf('\0') >= 0) {
            return "this is not plain text: save UTF-16 as UTF-8, and give a compressed file its .gz or .tar.gz name";
        }
        return "expected a banner such as '%%MatrixMarket matrix coordinate real general', or a Harwell-Boeing header,"
                + " but found " + LineReader.quote(firstLine);
    }

    /** Reads the entries into a sparse matrix. */
    final SparseArrays sparse() throws IOException {
        var builder = new SparseBuilder(header.rows(), header.columns(), header.symmetry());
        try {
            readEntries(builder);
            SparseArrays matrix = builder.build();
            // With no entry, nothing has told the builder that the matrix is complex.
            return header.isComplex() && !matrix.isComplex() ? matrix.withValues(new double[0], new double[0]) : matrix;
        } catch (InvalidEntryException e) {
            throw restated(e);
        }
    }

    /** Reads the entries into a dense matrix. */
    DenseArrays dense() throws IOException {
        // The one place where the header sizes an array that the entries do not fill.
        long positions = (long) header.rows() * header.columns();
        long room = Runtime.getRuntime().maxMemory() / (header.isComplex() ? 16 : 8);
        if (positions > Math.min(room, Limits.MAX_SIZE)) {
            throw in.fault(
                    header.line(),
                    "a " + header.rows() + " x " + header.columns() + " matrix is too large to be dense: it exceeds "
                            + (positions > Limits.MAX_SIZE ? "one array" : "the heap"));
        }
        return sparse().toDense();
    }

    /** Adds every entry, and reads the file to its end. */
    abstract void readEntries(SparseBuilder builder) throws IOException;

    /** The line that placed the entry which was added after {@code ordinal} others. */
    long lineOf(int ordinal) {
        return in.line();
    }

    final void add(SparseBuilder builder, int row, int column, double real, double imaginary) {
        if (header.isComplex()) {
            builder.add(row, column, real, imaginary);
        } else {
            builder.add(row, column, real);
        }
    }

    final FormatFault restated(InvalidEntryException e) {
        return in.fault(e.ordinal().isPresent() ? lineOf(e.ordinal().getAsInt()) : in.line(), e.oneBasedMessage());
    }
}
