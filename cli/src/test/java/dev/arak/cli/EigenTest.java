package dev.arak.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.Gson;
import dev.arak.matrix.MatrixFiles;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EigenTest {
    @TempDir
    Path folder;

    private Path diagonal(String name, double... values) throws IOException {
        SparseMatrix.Builder builder = SparseMatrix.builder(values.length, Symmetry.SYMMETRIC);
        for (int row = 0; row < values.length; row++) {
            builder.add(row, row, values[row]);
        }
        MatrixFiles.write(folder.resolve(name), builder.build());
        return folder.resolve(name);
    }

    private static double[] values(Object... arguments) {
        return new Gson().fromJson(Run.json(0, "ok", arguments).get("eigenvalues"), double[].class);
    }

    @Test
    void eachKindOfRequestGivesItsEigenvalues() throws IOException {
        Path k = diagonal("k.mtx", 12, 4, 20, 36);
        Path m = diagonal("m.mtx", 4, 4, 4, 4);
        Path g = diagonal("g.mtx", 1, -1, 4, 0);
        assertThat(values("eigen", k, "--count", 2)).containsExactly(new double[] {4, 12}, within(1e-12));
        assertThat(values("eigen", k, m, "--count", 2, "--near", 8))
                .containsExactly(new double[] {5, 9}, within(1e-12));
        assertThat(values("eigen", k, m, "--from", 2, "--to", 6)).containsExactly(new double[] {3, 5}, within(1e-12));
        assertThat(values("eigen", k, g, "--count", 2, "--buckling"))
                .containsExactly(new double[] {5, 12}, within(1e-12));
        assertThat(Math.abs(
                        Run.run("eigen", k, m, "--count", 1, "-o", "-").matrix().real(1, 0)))
                .isCloseTo(0.5, within(1e-14));
        Run.run("eigen", k, g, "--count", 1).isRefused("not positive semidefinite");
        Run.run("eigen", k).isRefused("give --count");
        Run.run("eigen", k, "--count", 1, "--near", 1, "--buckling").isRefused("give --count");
    }
}
