package dev.arak.matrix;

import dev.arak.matrix.formats.MatrixInput;
import dev.arak.matrix.formats.MatrixMarketWriter;
import dev.arak.matrix.io.FormatFault;
import dev.arak.matrix.io.OutputFile;
import dev.arak.matrix.io.PackedFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;

/**
 * Reads Matrix Market, Harwell-Boeing and Rutherford-Boeing files, and writes Matrix Market ones.
 *
 * <p>A file's first lines tell its format, and its name tells how it is packed: {@code .gz} is gzip, and
 * {@code .tar.gz}, {@code .tgz} or {@code .tar} is an archive from the SuiteSparse Matrix Collection. A file is read
 * once from start to end, so it may be a pipe.
 *
 * <p>Written numbers read back exactly, in any locale. A file is written whole or not at all: an earlier one stays
 * until its replacement is complete. Symbolic links are followed, and devices and pipes are written in place.
 */
public final class MatrixFiles {
    private MatrixFiles() {}

    /**
     * Reads a matrix with the symmetry that its file declares. Duplicates are summed and the entries of a pattern are
     * ones. Zeros are kept, except those of a Matrix Market array.
     *
     * @throws MatrixFormatException if the file holds no valid matrix, or one beyond the size limits
     * @throws IOException if the file cannot be read
     */
    public static SparseMatrix read(Path file) throws IOException {
        return new SparseMatrix(parse(file, MatrixInput.sparse(file)));
    }

    /**
     * Reads unpacked text to its end, as {@link #read(Path)} reads a file. The stream stays open.
     *
     * @param name what messages call the stream
     * @throws MatrixFormatException if the stream holds no valid matrix, or one beyond the size limits
     * @throws IOException if the stream cannot be read
     */
    public static SparseMatrix read(InputStream in, String name) throws IOException {
        return new SparseMatrix(parse(in, name, MatrixInput::sparse));
    }

    /**
     * Reads any matrix file as a dense matrix, or plain columns of numbers: a row on each line, separated by blanks,
     * tabs, commas or semicolons.
     *
     * @throws MatrixFormatException if the file holds no valid matrix, or one too large to be dense
     * @throws IOException if the file cannot be read
     */
    public static DenseMatrix readDense(Path file) throws IOException {
        return new DenseMatrix(parse(file, MatrixInput.dense(file)));
    }

    /**
     * Reads unpacked text to its end, as {@link #readDense(Path)} reads a file. The stream stays open.
     *
     * @param name what messages call the stream
     * @throws MatrixFormatException if the stream holds no valid matrix, or one too large to be dense
     * @throws IOException if the stream cannot be read
     */
    public static DenseMatrix readDense(InputStream in, String name) throws IOException {
        return new DenseMatrix(parse(in, name, MatrixInput::dense));
    }

    /**
     * Writes the stored entries in Matrix Market's coordinate format, with gzip if the name ends in {@code .gz}.
     *
     * @throws IOException if the file cannot be written
     */
    public static void write(Path file, SparseMatrix matrix) throws IOException {
        OutputFile.write(file, out -> write(out, matrix));
    }

    /**
     * Writes a Matrix Market array, with gzip if the name ends in {@code .gz}.
     *
     * @throws IOException if the file cannot be written
     */
    public static void write(Path file, DenseMatrix matrix) throws IOException {
        OutputFile.write(file, out -> write(out, matrix));
    }

    /**
     * Writes the stored entries in Matrix Market's coordinate format. The stream stays open.
     *
     * @throws IOException if the stream cannot be written
     */
    public static void write(OutputStream out, SparseMatrix matrix) throws IOException {
        new MatrixMarketWriter(out).write(matrix.arrays());
    }

    /**
     * Writes a Matrix Market array. The stream stays open.
     *
     * @throws IOException if the stream cannot be written
     */
    public static void write(OutputStream out, DenseMatrix matrix) throws IOException {
        new MatrixMarketWriter(out).write(matrix.arrays());
    }

    private static <T> T parse(Path file, PackedFile.Parser<T> parser) throws IOException {
        try {
            return PackedFile.read(file, parser, FormatFault.class);
        } catch (FormatFault fault) {
            throw fault.restated(MatrixFormatException::new);
        }
    }

    private static <T> T parse(InputStream in, String name, PackedFile.Parser<T> parser) throws IOException {
        try {
            return parser.parse(in, name);
        } catch (FormatFault fault) {
            throw fault.restated(MatrixFormatException::new);
        }
    }
}
