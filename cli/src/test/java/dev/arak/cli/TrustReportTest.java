package dev.arak.cli;

import static dev.arak.cli.Run.json;
import static dev.arak.cli.Run.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.arak.cli.output.Streams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrustReportTest {
    private static final String SAMPLE = "../test-matrices/samples/stokes-5.mtx";

    @TempDir
    Path folder;

    private Path dense(String field, int order, String values) throws IOException {
        return Files.writeString(
                folder.resolve("a.mtx"),
                "%%MatrixMarket matrix array " + field + " general\n" + order + " " + order + "\n"
                        + values.replace(',', '\n'));
    }

    @Test
    void theErrorBoundComesOnRequestAndHolds() {
        var report = json(0, "ok", "solve", SAMPLE, "--error-bound");
        assertThat(report.get("forward_error_bound").getAsDouble())
                .isBetween(report.get("forward_error").getAsDouble(), 1e-10);
        assertThat(report.get("componentwise_backward_error").getAsDouble())
                .isBetween(report.get("backward_error").getAsDouble() / 2, 1e-14);
        assertThat(report.get("repairs").getAsJsonArray()).isEmpty();
        assertThat(json(0, "ok", "solve", SAMPLE).keySet())
                .doesNotContain("forward_error_bound", "symmetric_but_for_rounding");
    }

    @Test
    void aRepairIsReported() throws IOException {
        int n = 70;
        Path wilkinson = dense(
                "real",
                n,
                IntStream.range(0, n * n)
                        .mapToObj(at -> at % n == at / n || at / n == n - 1 ? "1" : at % n > at / n ? "-1" : "0")
                        .collect(Collectors.joining(",")));
        var report = json(0, "ok", "solve", wilkinson, "--ordering", "natural");
        assertThat(report.get("repairs").toString()).contains("rook-pivoting");
        assertThat(report.get("pivot_growth").getAsDouble()).isBetween(1.0, 100.0);
        assertThat(report.get("log_abs_det").getAsDouble()).isCloseTo((n - 1) * Math.log(2), within(1e-10));
    }

    @Test
    void staticPivotingWarnsOfASingularMatrix() throws IOException {
        json(0, "ill-conditioned", "solve", dense("real", 2, "1,-1,-1,1"), "--static-pivoting");
    }

    @Test
    void aMatrixThatIsSymmetricButForRoundingIsCalledSo() throws IOException {
        Path real = dense("real", 2, "2,0.3,0.30000000000000004,-1");
        assertThat(run("solve", real).out()).contains("symmetric but for rounding; --triangle lower");
        assertThat(json(0, "ok", "solve", real, "--triangle", "upper")
                        .get("negative_eigenvalues")
                        .getAsInt())
                .isEqualTo(1);
        assertThat(run("solve", dense("real", 2, "2,0.3,0.3001,-1")).out()).doesNotContain("rounding");
        assertThat(json(
                                0,
                                "ok",
                                "solve",
                                dense("complex", 2, "2 1e-17,1 0.3,1 -0.30000000000000004,3 0"),
                                "--triangle",
                                "lower")
                        .get("method")
                        .getAsString())
                .isEqualTo("cholesky");
        run("solve", dense("complex", 2, "2 0,1 1,1 2,3 0"), "--triangle", "lower")
                .isRefused("symmetric or Hermitian");
    }

    @Test
    void aMemoryLimitIsObeyed() {
        assertThat(json(4, "out-of-memory", "solve", SAMPLE, "--memory-limit", "1K", "--engine=supernodal")
                        .get("message")
                        .getAsString())
                .contains("the memory limit is 1,024;", "--scratch");
    }

    @Test
    void aReportThatCannotBeWrittenIsAFailure() {
        var err = new ByteArrayOutputStream();
        OutputStream full = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException("No space left on device");
            }
        };
        for (String option : List.of("--json", "--help", "--repeat=1")) {
            assertThat(Main.run(
                            new Streams(
                                    InputStream.nullInputStream(),
                                    full,
                                    new PrintStream(err, true, StandardCharsets.UTF_8),
                                    false),
                            "solve",
                            SAMPLE,
                            option))
                    .isEqualTo(2);
        }
        assertThat(err.toString(StandardCharsets.UTF_8)).contains("standard output cannot be written");
        run("solve", SAMPLE, "-o", "/dev/stdout", "--json").isRefused("--json needs standard output");
    }
}
