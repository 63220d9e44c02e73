package dev.arak.docs;

import dev.arak.Analysis;
import dev.arak.Arak;
import dev.arak.Factorization;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.MatrixFiles;
import dev.arak.matrix.SparseMatrix;
import dev.arak.testmatrices.ModelProblem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/**
 * What a block of Java in the documentation may take for granted: these fields, which it may also declare anew, and the
 * files of {@link #writeFiles}. The block becomes the body of {@link #run()}.
 */
public abstract class Snippet {
    /** Real, symmetric and positive definite. */
    protected final SparseMatrix a = ModelProblem.LAP2D.generate(6);

    protected final int n = a.rows();
    protected final double[] b = new Random(1).doubles(n).toArray();
    protected final Analysis analysis = Arak.analyze(a);
    protected final Factorization f = analysis.factorize(a);

    /** Stands in for the working directory, which a JVM cannot change: {@code Path.of} resolves against it. */
    protected Path directory;

    protected abstract void run() throws Exception;

    final void writeFiles(Path directory) throws IOException {
        this.directory = directory;
        Path matrix = directory.resolve("a.mtx");
        MatrixFiles.write(matrix, a);
        MatrixFiles.write(directory.resolve("b.mtx"), DenseMatrix.of(n, 1, b));
        try (var archive = new TarArchiveOutputStream(
                new GZIPOutputStream(Files.newOutputStream(directory.resolve("bcsstk18.tar.gz"))))) {
            archive.putArchiveEntry(archive.createArchiveEntry(matrix, "bcsstk18/bcsstk18.mtx"));
            Files.copy(matrix, archive);
            archive.closeArchiveEntry();
        }
    }
}
