package dev.arak.matrix.formats;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.arak.matrix.internal.DenseArrays;
import dev.arak.matrix.internal.Mirror;
import dev.arak.matrix.internal.SparseArrays;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Writes one matrix as Matrix Market text whose numbers read back to the same bits. */
public final class MatrixMarketWriter {
    private static final int FLUSH_LENGTH = 1 << 16;

    private final OutputStream out;
    private final StringBuilder text = new StringBuilder();

    public MatrixMarketWriter(OutputStream out) {
        this.out = out;
    }

    public void write(SparseArrays matrix) throws IOException {
        int[] starts = matrix.columnStarts();
        int[] rows = matrix.rowIndices();
        int columns = starts.length - 1;
        banner("coordinate", matrix.isComplex(), matrix.symmetry());
        text.append(matrix.rows() + " " + columns + " " + rows.length + "\n");
        for (int column = 0; column < columns; column++) {
            for (int entry = starts[column]; entry < starts[column + 1]; entry++) {
                text.append(rows[entry] + 1).append(' ').append(column + 1).append(' ');
                endLineWith(matrix.real(), matrix.imaginary(), entry);
            }
        }
        flush();
    }

    public void write(DenseArrays matrix) throws IOException {
        banner("array", matrix.imaginary() != null, Mirror.GENERAL);
        text.append(matrix.rows() + " " + matrix.columns() + "\n");
        for (int entry = 0; entry < matrix.real().length; entry++) {
            endLineWith(matrix.real(), matrix.imaginary(), entry);
        }
        flush();
    }

    private void banner(String format, boolean complex, Mirror symmetry) {
        String field = complex ? "complex" : "real";
        text.append("%%MatrixMarket matrix " + format + " " + field + " " + MatrixMarketHeader.word(symmetry) + "\n");
    }

    private void endLineWith(double[] real, double @Nullable [] imaginary, int entry) throws IOException {
        number(real[entry]);
        if (imaginary != null) {
            text.append(' ');
            number(imaginary[entry]);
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
