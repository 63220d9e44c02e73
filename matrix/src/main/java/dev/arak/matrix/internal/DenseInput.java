package dev.arak.matrix.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arak.matrix.DenseMatrix;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.List;

/** Tells plain columns of numbers from the matrix formats, and reads either as a dense matrix. */
final class DenseInput {
    /** Enough for the three lines that mark a Harwell-Boeing file, whose title may be any text, or numbers. */
    private static final int HEAD_BYTES = 4096;

    private DenseInput() {}

    static DenseMatrix read(InputStream stream, String name) throws IOException {
        var in = new PushbackInputStream(stream, HEAD_BYTES);
        byte[] head = in.readNBytes(HEAD_BYTES);
        in.unread(head);
        return isColumns(new String(head, UTF_8))
                ? new ColumnsParser(new LineReader(in, name)).dense()
                : MatrixParser.open(in, name).dense();
    }

    /** What is not text at all is left to the matrix parser, which says so. */
    private static boolean isColumns(String head) {
        List<String> lines = head.replace("\uFEFF", "").lines().toList();
        return head.indexOf('\0') < 0
                && lines.stream().noneMatch(MatrixMarketHeader::isBanner)
                && !HarwellBoeingHeader.starts(lines);
    }
}
