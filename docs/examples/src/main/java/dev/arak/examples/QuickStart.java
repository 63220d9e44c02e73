package dev.arak.examples;

import dev.arak.Arak;
import dev.arak.Factorization;
import dev.arak.Solution;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.MatrixFiles;
import dev.arak.matrix.SparseMatrix;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;

/** Solves A·x = (1, …, 1) for the matrix, real or complex, in the file that the argument names. */
public final class QuickStart {
    private QuickStart() {}

    public static void main(String[] args) throws IOException {
        SparseMatrix a = MatrixFiles.read(Path.of(args[0]));
        double[] b = new double[a.rows()];
        Arrays.fill(b, 1);
        try (Factorization f = Arak.analyze(a).factorize(a)) {
            Solution solution = f.solve(DenseMatrix.of(b.length, 1, b));
            System.out.printf(
                    "%d unknowns by %s, backward error %.1e%n", b.length, f.method(), solution.backwardError());
        }
    }
}
