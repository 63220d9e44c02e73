package dev.arak.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.MatrixFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BeyondSolveTest {
    @TempDir
    Path folder;

    private Path file(String name, String shape, String values) throws IOException {
        return Files.writeString(
                folder.resolve(name),
                "%%MatrixMarket matrix array real general\n" + shape + "\n" + values.replace(' ', '\n'));
    }

    @Test
    void theInverseComesFromAMatrixOrAStoredFactor() throws IOException {
        Path a = file("a.mtx", "2 2", "2 1 1 1");
        Path stored = folder.resolve("a.arak");
        Path z = folder.resolve("z.mtx");
        assertThat(Run.json(0, "ok", "inverse", a, "-o", z).keySet()).contains("factorize_seconds", "inverse_seconds");
        assertThat(MatrixFiles.read(z).realValues()).containsExactly(new double[] {1, 2}, within(1e-15));
        Run.json(0, "ok", "factorize", a, "-o", stored);
        assertThat(Run.run("inverse", stored, "--entries", "pattern", "-o", "-")
                        .matrix()
                        .real(0, 1))
                .isCloseTo(-1, within(1e-15));
        Run.json(3, "singular", "inverse", file("s.mtx", "2 2", "1 1 1 1"), "-o", z);
    }

    @Test
    void whatSolveRefusesLstsqTakes() throws IOException {
        Path a = file("a.mtx", "3 2", "1 1 0 1 1 0");
        Path b = file("b.mtx", "3 1", "2 2 3");
        Path x = folder.resolve("x.mtx");
        Run.run("solve", a, b).isRefused("lstsq");
        assertThat(Run.run("solve", file("s.mtx", "2 2", "1 1 1 1")).err()).contains("lstsq");
        JsonObject report = Run.json(0, "ok", "lstsq", a, b, "-o", x);
        assertThat(report.get("rank").getAsInt()).isOne();
        assertThat(report.get("residual_norm").getAsDouble()).isCloseTo(3, within(1e-14));
        assertThat(MatrixFiles.readDense(x).realColumn(0)).containsExactly(new double[] {1, 1}, within(1e-14));
        assertThat(report.get("dependent_columns").toString()).isEqualTo("[2]");
        assertThat(report.get("backward_error").getAsDouble()).isLessThan(1e-13);
        Path variances = folder.resolve("v.mtx");
        assertThat(Run.run("lstsq", a, b, "-o", x, "--variances", variances).err())
                .contains("depends on others");
        Run.json(0, "ok", "lstsq", a, b, "-o", x, "--variances", variances, "--damping", 1);
        assertThat(MatrixFiles.readDense(variances).real(1, 1)).isCloseTo(0.6, within(1e-14));
        DenseMatrix basis = Run.run("nullspace", a, "-o", "-").matrix();
        assertThat(basis.real(0, 0) * basis.real(1, 0)).isCloseTo(-0.5, within(1e-14));
        assertThat(Run.run("nullspace", b, "-o", "-").matrix().columns()).isZero();
    }
}
