package dev.arak.matrix.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arak.matrix.internal.DenseArrays;
import dev.arak.matrix.internal.SparseArrays;
import dev.arak.matrix.io.FileNames;
import dev.arak.matrix.io.LineReader;
import dev.arak.matrix.io.PackedFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Path;
import java.util.List;

/** Chooses the parser for a file by its name, and for a stream by its first lines. */
public final class MatrixInput {
    /** Enough for the three lines that mark a Harwell-Boeing file, whose title may be any text, or numbers. */
    private static final int HEAD_BYTES = 4096;

    private MatrixInput() {}

    /** The parser for a file that is to be sparse. */
    public static PackedFile.Parser<SparseArrays> sparse(Path file) {
        return FileNames.isTar(file) ? archive(MatrixParser::sparse) : MatrixInput::sparse;
    }

    /** The parser for a file that is to be dense. */
    public static PackedFile.Parser<DenseArrays> dense(Path file) {
        return FileNames.isTar(file) ? archive(MatrixParser::dense) : MatrixInput::dense;
    }

    private static <T> PackedFile.Parser<T> archive(CollectionArchive.Reading<T> reading) {
        return (in, name) -> CollectionArchive.read(in, name, reading);
    }

    public static SparseArrays sparse(InputStream stream, String name) throws IOException {
        return MatrixParser.open(stream, name).sparse();
    }

    /** Also reads plain columns of numbers. */
    public static DenseArrays dense(InputStream stream, String name) throws IOException {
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
