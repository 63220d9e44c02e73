package dev.arak.matrix.formats;

import dev.arak.matrix.formats.Header.Field;
import dev.arak.matrix.internal.Limits;
import dev.arak.matrix.internal.SparseBuilder;
import dev.arak.matrix.io.LineReader;
import java.io.IOException;
import java.util.Arrays;

/** The body of a Harwell-Boeing or Rutherford-Boeing file: column pointers, row indices and values, counted from 1. */
final class HarwellBoeingParser extends MatrixParser {
    private final FortranFormat pointerFormat;
    private final FortranFormat indexFormat;
    private final FortranFormat valueFormat;
    private long firstIndexLine;

    HarwellBoeingParser(
            LineReader in, Header header, FortranFormat pointers, FortranFormat indices, FortranFormat values) {
        super(in, header);
        pointerFormat = pointers;
        indexFormat = indices;
        valueFormat = values;
    }

    @Override
    void readEntries(SparseBuilder builder) throws IOException {
        int[] starts = readColumnStarts();
        int[] rows = readRows();
        var values = new FortranSection(in, valueFormat, (header.isComplex() ? 2L : 1L) * header.entries(), "value");
        for (int column = 0; column < header.columns(); column++) {
            for (int entry = starts[column]; entry < starts[column + 1]; entry++) {
                double real = header.field() == Field.PATTERN ? 1 : values.nextNumber();
                add(builder, rows[entry], column, real, header.isComplex() ? values.nextNumber() : 0);
            }
        }
        while (in.nextLine()) {
            // Right-hand sides are not used, but gzip's checksum comes after them.
        }
    }

    /** The pointers start at 1, never fall, and end one past the entries. */
    private int[] readColumnStarts() throws IOException {
        int count = header.columns() + 1;
        int last = header.entries() + 1;
        var pointers = new FortranSection(in, pointerFormat, count, "column pointer");
        int[] starts = {};
        int pointer = 1;
        for (int column = 0; column < count; column++) {
            pointer = pointers.nextInteger(column == count - 1 ? last : pointer, column == 0 ? 1 : last);
            starts = withRoomFor(starts, column, count);
            starts[column] = pointer - 1;
        }
        return starts;
    }

    private int[] readRows() throws IOException {
        firstIndexLine = in.line() + 1;
        var indices = new FortranSection(in, indexFormat, header.entries(), "row index");
        int[] rows = {};
        for (int entry = 0; entry < header.entries(); entry++) {
            rows = withRoomFor(rows, entry, header.entries());
            rows[entry] = indices.nextInteger(1, header.rows()) - 1;
        }
        return rows;
    }

    private static int[] withRoomFor(int[] array, int index, int declared) {
        return index < array.length ? array : Arrays.copyOf(array, Limits.grown(index, declared));
    }

    @Override
    long lineOf(int ordinal) {
        return firstIndexLine + ordinal / indexFormat.fieldsPerLine();
    }
}
