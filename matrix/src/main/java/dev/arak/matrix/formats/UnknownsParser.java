package dev.arak.matrix.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arak.matrix.io.Decimals;
import dev.arak.matrix.io.FormatFault;
import dev.arak.matrix.io.LineReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A list of distinct unknowns, counted from 1, with any number of them on a line. */
public final class UnknownsParser {
    private static final Pattern SEPARATORS = Pattern.compile("[\\h,;]+");

    private UnknownsParser() {}

    /** Returns the unknowns, counted from 0, of a matrix that has {@code order} of them. */
    public static int[] read(InputStream stream, String name, int order) throws IOException {
        var in = new LineReader(stream, name);
        long[] lineOf = new long[order];
        IntStream.Builder unknowns = IntStream.builder();
        while (in.nextLine()) {
            // As a comment, a banner would let the sizes below it pass for unknowns.
            if (MatrixMarketHeader.isBanner(in.rest())) {
                throw in.fault("expected a plain list of unknowns, but this is a Matrix Market file");
            }
            String line = in.hasToken() ? in.restBeforeComment() : "";
            for (String token : SEPARATORS.split(line, -1)) {
                if (token.isEmpty()) {
                    continue;
                }
                int unknown = unknown(in, token, order);
                if (lineOf[unknown] != 0) {
                    throw in.fault("unknown " + (unknown + 1) + " is listed twice, first on line " + lineOf[unknown]);
                }
                lineOf[unknown] = in.line();
                unknowns.add(unknown);
            }
        }
        return unknowns.build().toArray();
    }

    /** NumPy and MATLAB save even whole numbers as 1.000e+00. */
    private static int unknown(LineReader in, String token, int order) throws FormatFault {
        byte[] text = token.getBytes(UTF_8);
        double value = Decimals.parseFortran(text, 0, text.length);
        if (value < 1 || value > order || value != Math.rint(value)) {
            throw in.fault("an unknown must be a whole number from 1 to " + order + ", not " + LineReader.quote(token)
                    + (value == 0 ? "; add 1 to a list that counts from 0" : ""));
        }
        return (int) value - 1;
    }
}
