package dev.arak.matrix.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import java.io.IOException;
import java.io.OutputStream;

/** Writes one matrix as Matrix Market text whose numbers read back to the same bits. */
public final class MatrixMarketWriter {
    private static final int FLUSH_LENGTH = 1 << 16;

    private final OutputStream out;
    private final StringBuilder text = new StringBuilder();

    public MatrixMarketWriter(OutputStream out) {
        this.out = out;
    }

    public void write(SparseMatrix matrix) throws IOException {
        banner("coordinate", matrix.isComplex(), matrix.symmetry());
        text.append(matrix.rows() + " " + matrix.columns() + " " + matrix.storedEntries() + "\n");
        for (int column = 0; column < matrix.columns(); column++) {
            for (int entry = matrix.columnStart(column); entry < matrix.columnStart(column + 1); entry++) {
                text.append(matrix.rowIndex(entry) + 1)
                        .append(' ')
                        .append(column + 1)
                        .append(' ');
                endLineWith(matrix.isComplex(), matrix.real(entry), matrix.imaginary(entry));
            }
        }
        flush();
    }

    public void write(DenseMatrix matrix) throws IOException {
        banner("array", matrix.isComplex(), Symmetry.GENERAL);
        text.append(matrix.rows() + " " + matrix.columns() + "\n");
        for (int column = 0; column < matrix.columns(); column++) {
            for (int row = 0; row < matrix.rows(); row++) {
                endLineWith(matrix.isComplex(), matrix.real(row, column), matrix.imaginary(row, column));
            }
        }
        flush();
    }

    private void banner(String format, boolean complex, Symmetry symmetry) {
        String field = complex ? "complex" : "real";
        text.append("%%MatrixMarket matrix " + format + " " + field + " " + MatrixMarketHeader.word(symmetry) + "\n");
    }

    private void endLineWith(boolean complex, double real, double imaginary) throws IOException {
        number(real);
        if (complex) {
            text.append(' ');
            number(imaginary);
        }
        text.append('\n');
        if (text.length() >= FLUSH_LENGTH) {
            flush();
        }
    }

    /** Whole numbers are shorter and quicker without their ".0". Comparing bits keeps the sign of a zero. */
    private void number(double value) {
        int whole = (int) value;
        if (Double.compare(whole, value) == 0) {
            text.append(whole);
        } else {
            text.append(value);
        }
    }

    private void flush() throws IOException {
        out.write(text.toString().getBytes(US_ASCII));
        text.setLength(0);
    }
}
