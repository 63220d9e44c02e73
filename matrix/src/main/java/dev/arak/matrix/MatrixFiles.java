package dev.arak.matrix;

import dev.arak.matrix.internal.InputFile;
import dev.arak.matrix.internal.MatrixMarketWriter;
import dev.arak.matrix.internal.MatrixParser;
import dev.arak.matrix.internal.OutputFile;
import java.io.IOException;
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
        return InputFile.read(file, MatrixParser::sparse);
    }

    /**
     * Reads any matrix file as a dense matrix.
     *
     * @throws MatrixFormatException if the file holds no valid matrix, or one too large to be dense
     * @throws IOException if the file cannot be read
     */
    public static DenseMatrix readDense(Path file) throws IOException {
        return InputFile.read(file, MatrixParser::dense);
    }

    /**
     * Writes the stored entries in Matrix Market's coordinate format, with gzip if the name ends in {@code .gz}.
     *
     * @throws IOException if the file cannot be written
     */
    public static void write(Path file, SparseMatrix matrix) throws IOException {
        OutputFile.write(file, out -> new MatrixMarketWriter(out).write(matrix));
    }

    /**
     * Writes a Matrix Market array, with gzip if the name ends in {@code .gz}.
     *
     * @throws IOException if the file cannot be written
     */
    public static void write(Path file, DenseMatrix matrix) throws IOException {
        OutputFile.write(file, out -> new MatrixMarketWriter(out).write(matrix));
    }
}
