package dev.arak.matrix.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arak.matrix.io.Decimals;
import dev.arak.matrix.io.FormatFault;
import dev.arak.matrix.io.LineReader;
import java.io.IOException;

/** A known number of fixed-width fields that start on a new line. Neighbouring fields may touch. */
final class FortranSection {
    private final LineReader in;
    private final FortranFormat format;
    private final String what;
    private long remaining;

    private byte[] line = {};
    private int fieldsLeftOnLine;
    private boolean splitAtBlanks;
    private int fieldEnd;

    // The current field without its padding.
    private int start;
    private int end;

    FortranSection(LineReader in, FortranFormat format, long fields, String what) {
        this.in = in;
        this.format = format;
        this.remaining = fields;
        this.what = what;
    }

    int nextInteger(int least, int most) throws IOException {
        nextField();
        int value = Decimals.digits(line, line[start] == '+' ? start + 1 : start, end);
        if (value < least || value > most) {
            String range = least == most ? "" + least : "from " + least + " to " + most;
            throw in.fault("the " + what + " must be " + range + ", not " + LineReader.quote(field()));
        }
        return value;
    }

    double nextNumber() throws IOException {
        nextField();
        double value = Decimals.parseField(line, start, end, format.decimals(), format.scale());
        if (!Double.isFinite(value)) {
            throw in.fault(Decimals.complaint("the " + what, field(), value));
        }
        return value;
    }

    private String field() {
        return new String(line, start, end - start, UTF_8);
    }

    private void nextField() throws IOException {
        if (fieldsLeftOnLine == 0) {
            nextLine();
        }
        fieldsLeftOnLine--;
        remaining--;
        start = fieldEnd;
        fieldEnd =
                splitAtBlanks ? wordEnd(skipBlanks(start, line.length)) : Math.min(start + format.width(), line.length);
        start = skipBlanks(start, fieldEnd);
        if (start == fieldEnd) {
            throw in.fault("a " + what + " is missing, or is not where the format puts it");
        }
        end = fieldEnd;
        while (isBlank(line[end - 1])) {
            end--;
        }
    }

    private void nextLine() throws IOException {
        if (!in.nextLine()) {
            throw truncated();
        }
        line = in.restAsBytes();
        fieldsLeftOnLine = (int) Math.min(format.fieldsPerLine(), remaining);
        boolean isShort = line.length < format.indent() + fieldsLeftOnLine * format.width();
        if (isShort && in.isCutShort()) {
            throw truncated();
        }
        // Some writers, SciPy among them, print narrower fields than they declare, but keep them apart.
        splitAtBlanks = isShort && countWords() == fieldsLeftOnLine;
        fieldEnd = splitAtBlanks ? 0 : Math.min(format.indent(), line.length);
    }

    private FormatFault truncated() {
        return in.fault("the file is truncated: it ends before the last " + what);
    }

    private int countWords() {
        int words = 0;
        for (int at = skipBlanks(0, line.length); at < line.length; at = skipBlanks(wordEnd(at), line.length)) {
            words++;
        }
        return words;
    }

    private int skipBlanks(int from, int to) {
        int at = from;
        while (at < to && isBlank(line[at])) {
            at++;
        }
        return at;
    }

    private int wordEnd(int from) {
        int at = from;
        while (at < line.length && !isBlank(line[at])) {
            at++;
        }
        return at;
    }

    private static boolean isBlank(byte c) {
        return c == ' ' || c == '\t';
    }
}
