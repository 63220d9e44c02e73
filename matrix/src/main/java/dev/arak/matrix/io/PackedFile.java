package dev.arak.matrix.io;

import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Opens a file and gunzips it if its name says so. */
public final class PackedFile {
    /** Reads unpacked bytes, and calls them by the given name in its messages. */
    @FunctionalInterface
    public interface Parser<T> {
        T parse(InputStream in, String name) throws IOException;
    }

    private PackedFile() {}

    /**
     * Every failure names the file.
     *
     * @param ownFault the class of the parser's complaints, which name it already and so pass as they are
     */
    public static <T> T read(Path file, Parser<T> parser, Class<? extends IOException> ownFault) throws IOException {
        String name = file.toString();
        try (InputStream raw = Files.newInputStream(file);
                InputStream in = FileNames.isGzip(file) ? gunzip(raw) : raw) {
            return parser.parse(in, name);
        } catch (EOFException | ZipException e) {
            throw damaged(name, 0, e);
        } catch (IOException e) {
            throw ownFault.isInstance(e) ? e : FileNames.blame(file, e);
        }
    }

    public static FormatFault damaged(String file, long line, IOException cause) {
        String fault = cause instanceof EOFException
                ? "the file is truncated: its packed data ends early"
                : "the file is damaged, or not packed as its name says: " + cause.getMessage();
        var exception = new FormatFault(file, line, fault);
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
