package dev.arak.cli;

import static dev.arak.cli.Run.json;
import static dev.arak.cli.Run.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arak.cli.output.Streams;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FactorizeTest {
    private static final String SAMPLE = "../test-matrices/samples/stokes-5.mtx";

    @TempDir
    Path folder;

    private Path stored(Object... options) {
        Path file = folder.resolve("a.arak");
        json(
                0,
                "ok",
                Stream.concat(Stream.of("factorize", SAMPLE, "-o", file), Stream.of(options))
                        .toArray());
        return file;
    }

    @Test
    void aFactorStandsForItsMatrix() {
        Path page = folder.resolve("a.html");
        Path file = stored("--precision", "mixed");
        assertThat(run("solve", file, "-o", "-", "--report", page).out())
                .startsWith("%%MatrixMarket")
                .isEqualTo(
                        run("solve", SAMPLE, "-o", "-", "--precision", "mixed").out());
        assertThat(page).content().contains("convergence");
        assertThat(json(0, "ok", "info", file)).isEqualTo(json(0, "ok", "info", SAMPLE));
    }

    @Test
    void eachCommandReportsWhatItDid() {
        Path file = folder.resolve("a.arak");
        var solved = json(0, "ok", "solve", SAMPLE);
        var made = json(0, "ok", "factorize", SAMPLE, "-o", file);
        var loaded = json(0, "ok", "solve", file, "--repeat", 2);
        assertThat(made.keySet()).contains("factorize_seconds", "save_seconds").doesNotContain("backward_error");
        assertThat(loaded.keySet())
                .contains("load_seconds", "backward_error")
                .doesNotContain("factorize_seconds", "analyze_seconds");
        for (String key : List.of(
                "n",
                "method",
                "ordering",
                "exact_flops",
                "log_abs_det",
                "negative_eigenvalues",
                "condition_estimate")) {
            assertThat(solved.get(key))
                    .as(key)
                    .isNotNull()
                    .isEqualTo(made.get(key))
                    .isEqualTo(loaded.get(key));
        }
    }

    @Test
    void aFactorGoesThroughAPipe() {
        var pipe = new ByteArrayOutputStream();
        var err = new PrintStream(new ByteArrayOutputStream(), true, StandardCharsets.UTF_8);
        var out = new ByteArrayOutputStream();
        assertThat(Main.run(
                        new Streams(InputStream.nullInputStream(), pipe, err, false), "factorize", SAMPLE, "-o", "-"))
                .isZero();
        assertThat(Main.run(
                        new Streams(new ByteArrayInputStream(pipe.toByteArray()), out, err, false),
                        "solve",
                        "-",
                        "-o",
                        "-"))
                .isZero();
        assertThat(out.toString(StandardCharsets.UTF_8))
                .isEqualTo(run("solve", SAMPLE, "-o", "-").out());
    }

    @Test
    void whatAStoredFactorCannotDoIsRefusedByName() throws IOException {
        Path file = stored();
        run("solve", file, "--method", "lu").isRefused("a.arak: what is stored was made with the method AUTO");
        run("solve", file, "--trace", folder.resolve("t.json")).isRefused("no factorization for --trace");
        run("factorize", SAMPLE).isRefused("--output");
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 100));
        run("info", file).isRefused("a.arak: it is cut short");
    }
}
