package dev.arak.matrix.internal;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.MatrixFormatException;
import dev.arak.matrix.SparseMatrix;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Opens a matrix file and unpacks it as its name says. */
public final class InputFile {
    /** Takes the matrix from a parser, in one form or the other. */
    @FunctionalInterface
    public interface Reading<T> {
        T from(MatrixParser parser) throws IOException;
    }

    /** Reads unpacked bytes, and calls them by the given name in its messages. */
    @FunctionalInterface
    public interface Parser<T> {
        T parse(InputStream in, String name) throws IOException;
    }

    private InputFile() {}

    public static SparseMatrix sparse(Path file) throws IOException {
        return read(file, FileNames.isTar(file) ? archive(MatrixParser::sparse) : InputFile::sparse);
    }

    public static SparseMatrix sparse(InputStream in, String name) throws IOException {
        return MatrixParser.open(in, name).sparse();
    }

    public static DenseMatrix dense(Path file) throws IOException {
        return read(file, FileNames.isTar(file) ? archive(MatrixParser::dense) : DenseInput::read);
    }

    public static DenseMatrix dense(InputStream in, String name) throws IOException {
        return DenseInput.read(in, name);
    }

    public static <T> T read(Path file, Parser<T> parser) throws IOException {
        String name = file.toString();
        try (InputStream raw = Files.newInputStream(file);
                InputStream in = FileNames.isGzip(file) ? gunzip(raw) : raw) {
            return parser.parse(in, name);
        } catch (MatrixFormatException e) {
            throw e;
        } catch (EOFException | ZipException e) {
            throw damaged(name, 0, e);
        } catch (IOException e) {
            throw FileNames.blame(file, e);
        }
    }

    private static <T> Parser<T> archive(Reading<T> reading) {
        return (in, name) -> CollectionArchive.read(in, name, reading);
    }

    static MatrixFormatException damaged(String file, long line, IOException cause) {
        String fault = cause instanceof EOFException
                ? "the file is truncated: its packed data ends early"
                : "the file is damaged, or not packed as its name says: " + cause.getMessage();
        var exception = new MatrixFormatException(file, line, fault);
        exception.initCause(cause);
        return exception;
    }

    private static InputStream gunzip(InputStream raw) throws IOException {
        // GZIPInputStream reads on to a further member only if available() promises one, which a pipe's cannot.
        var promising = new FilterInputStream(raw) {
            @Override
            public int available() {
                return 1;
            }
        };
        return new GZIPInputStream(promising, 1 << 16);
    }
}
