package dev.arak.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.MatrixFiles;
import dev.arak.matrix.OutputFile;
import dev.arak.matrix.SparseMatrix;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A command's standard streams and its files, among which {@code -} stands for standard input or output. */
final class Streams {
    static final Path STANDARD = Path.of("-");

    private static final String INPUT = "standard input";
    private static final String OUTPUT = "standard output";

    final PrintStream err;

    /** Whether a person is watching standard error. */
    final boolean isTerminal;

    private final InputStream in;
    private final OutputStream out;
    private boolean outputHoldsJson;
    private boolean outputHoldsData;

    Streams(InputStream in, OutputStream out, PrintStream err, boolean isTerminal) {
        this.in = in;
        this.out = out;
        this.err = err;
        this.isTerminal = isTerminal;
    }

    static String inputName(Path file) {
        return file.equals(STANDARD) ? INPUT : file.toString();
    }

    static String outputName(Path file) {
        return file.equals(STANDARD) ? OUTPUT : file.toString();
    }

    void reserveOutputForJson() {
        outputHoldsJson = true;
    }

    /** Where text for people goes: to standard output, unless data goes there. */
    PrintWriter text() {
        return new PrintWriter(outputHoldsData ? err : out, true, UTF_8);
    }

    /** Refuses, before any work is done, inputs that cannot all be read. Those not given are null. */
    void willRead(@Nullable Path... files) {
        if (Arrays.stream(files).filter(STANDARD::equals).count() > 1) {
            throw new IllegalArgumentException("only one file can be -, since standard input is read once");
        }
    }

    /** Refuses, before any work is done, outputs that cannot all be written. Those not given are null. */
    void willWrite(@Nullable Path... files) throws IOException {
        Set<Path> targets = new HashSet<>();
        for (Path file : files) {
            if (file == null) {
                continue;
            }
            Path target = file.toAbsolutePath();
            if (!targets.add(target.normalize())) {
                throw new IllegalArgumentException("two results cannot both go to " + outputName(file));
            }
            if (file.equals(STANDARD)) {
                if (outputHoldsJson) {
                    throw new IllegalArgumentException(
                            "--json needs standard output for itself, so no data can go there");
                }
                outputHoldsData = true;
            } else if (target.getParent() != null && !Files.isDirectory(target.getParent())) {
                throw new IOException(file + ": no such folder");
            }
        }
    }

    SparseMatrix readSparse(Path file) throws IOException {
        return file.equals(STANDARD) ? MatrixFiles.read(in, INPUT) : MatrixFiles.read(file);
    }

    DenseMatrix readDense(Path file) throws IOException {
        return file.equals(STANDARD) ? MatrixFiles.readDense(in, INPUT) : MatrixFiles.readDense(file);
    }

    /** Returns unknowns counted from 0, which the file counts from 1. */
    int[] readUnknowns(Path file, int order) throws IOException {
        return file.equals(STANDARD)
                ? MatrixFiles.readUnknowns(in, INPUT, order)
                : MatrixFiles.readUnknowns(file, order);
    }

    void write(Path file, DenseMatrix matrix) throws IOException {
        write(file, stream -> MatrixFiles.write(stream, matrix));
    }

    void write(Path file, OutputFile.Contents contents) throws IOException {
        if (!file.equals(STANDARD)) {
            OutputFile.write(file, contents);
            return;
        }
        try {
            contents.writeTo(out);
            out.flush();
        } catch (IOException unnamed) {
            throw new IOException(OUTPUT + ": " + unnamed.getMessage(), unnamed);
        }
    }
}
