package dev.arak.matrix.access;

import dev.arak.matrix.MatrixFormatException;
import dev.arak.matrix.formats.UnknownsParser;
import dev.arak.matrix.io.FormatFault;
import dev.arak.matrix.io.PackedFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** Reads a file of any other format as the matrix files are read. */
public final class InputFile {
    /** Reads unpacked bytes, and calls them by the given name in its messages. */
    @FunctionalInterface
    public interface Parser<T> {
        T parse(InputStream in, String name) throws IOException;
    }

    private InputFile() {}

    /**
     * Opens a file, gunzips it if its name says so, and parses it.
     *
     * @throws MatrixFormatException from the parser, or if the data ends early or is damaged
     * @throws IOException naming the file, for any other failure
     */
    public static <T> T read(Path file, Parser<T> parser) throws IOException {
        try {
            return PackedFile.read(file, parser::parse, MatrixFormatException.class);
        } catch (FormatFault fault) {
            throw fault.restated(MatrixFormatException::new);
        }
    }

    /** Reads a list of distinct unknowns, which the text counts from 1 to {@code order}, and returns them counted from 0. */
    public static Parser<int[]> unknowns(int order) {
        return (in, name) -> {
            try {
                return UnknownsParser.read(in, name, order);
            } catch (FormatFault fault) {
                throw fault.restated(MatrixFormatException::new);
            }
        };
    }
}
