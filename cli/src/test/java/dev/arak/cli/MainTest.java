package dev.arak.cli;

import static dev.arak.cli.Run.json;
import static dev.arak.cli.Run.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.arak.matrix.MatrixFiles;
import dev.arak.testmatrices.ModelProblem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class MainTest {
    private static final String SAMPLE = "../test-matrices/samples/lap3d-10.mtx";

    @TempDir
    Path folder;

    /** A square array file of the given numbers, by columns. */
    private Path matrix(String numbers) throws IOException {
        int order = (int) Math.sqrt(numbers.split(" ", -1).length);
        return Files.writeString(
                folder.resolve("a.mtx"),
                "%%MatrixMarket matrix array real general\n" + order + " " + order + "\n" + numbers.replace(' ', '\n'));
    }

    @ParameterizedTest
    @EnumSource
    void solvesWhatItGenerates(ModelProblem kind) {
        Path file = folder.resolve("problem.mtx.gz");
        json(0, "ok", "generate", kind.label(), kind == ModelProblem.TETRA ? 200 : 4, "-o", file);
        JsonObject report = json(0, "ok", "solve", file, "--repeat", 2);
        assertThat(report.get("forward_error").getAsDouble()).isLessThan(1e-11);
        assertThat(report.keySet())
                .contains(
                        "n",
                        "method",
                        "analyze_seconds",
                        "exact_factor_nonzeros",
                        "exact_flops",
                        "predicted_factorize_seconds",
                        "predicted_heap_bytes",
                        "first_factorize_seconds",
                        "factorize_seconds",
                        "solve_seconds",
                        "refine_seconds",
                        "backward_error",
                        "condition_estimate",
                        "log_abs_det",
                        "factor_bytes",
                        "flops_by_device");
    }

    @Test
    void reportsArePagesInWhichNamesStayText() throws IOException {
        Path a = Files.copy(Path.of(SAMPLE), folder.resolve("a&amp;b.mtx"));
        Path page = folder.resolve("page.html");
        json(0, "ok", "solve", a, "--report", page);
        assertThat(page)
                .content()
                .contains("a&amp;amp;b.mtx", "Pattern of A", "Schedule", "Refinement", "backward error");
        json(0, "ok", "analyze", a, "--report", page);
        assertThat(page).content().contains("Simulated schedule").doesNotContain("Refinement");
        json(2, "bad-input", "solve", a, "--report", "-");
    }

    @Test
    void approximateFactorsAreReportedAsSuch() throws IOException {
        Path file = folder.resolve("large.mtx");
        json(0, "ok", "generate", "lap27", 18, "-o", file);
        JsonObject report = json(0, "ok", "solve", file, "--precision", "mixed", "--low-rank", "1e-3");
        assertThat(report.get("backward_error").getAsDouble()).isLessThan(1e-14);
        assertThat(report.get("compression").getAsDouble()).isGreaterThan(1);
        assertThat(report.get("refinement_steps").getAsInt()).isGreaterThan(1);
        assertThat(report.keySet()).doesNotContain("log_abs_det", "negative_eigenvalues");
        assertThat(Run.run("analyze", file, "--low-rank", "1e-3").out()).contains("estimated ranks");
        assertThat(Run.run("solve", matrix("1 1 1 1.00000001"), "--precision", "mixed")
                        .out())
                .contains("made again", "double precision");
        Run.run("solve", file, "--low-rank", "1").isRefused("below 1");
    }

    @Test
    void writesTheSolutionForEachColumn() throws IOException {
        Path a = matrix("4 2 1 3");
        Path x = folder.resolve("x.mtx");
        json(0, "ok", "solve", a, a, "-o", x);
        assertThat(MatrixFiles.readDense(x).realColumn(1)).containsExactly(new double[] {0, 1}, within(1e-15));
    }

    @ParameterizedTest
    @CsvSource({
        "1 0 2 0 0 0 3 0 4, --method=auto, 3, singular, unknown 2",
        "1 5 5 1, --method=cholesky, 3, not-positive-definite, --method ldlt",
        "2 3 1 2, --method=cholesky, 2, bad-input, a.mtx: Cholesky needs",
        "1 x 5 1, --method=lu, 2, bad-input, line 4",
        "1 5 5 1, --method=qr, 2, bad-input, arak solve --help",
        "1 5 5 1, --threads=0, 2, bad-input, thread count",
        "1 5 5 1, --device-memory=lots, 2, bad-input, is no size such as 512M or 4G; see",
        "1 5 5 1, --device=gpu, 2, bad-input, --device must be",
        "1 5 5 1, --repeat=0, 2, bad-input, --repeat",
        "1 5 5 1, --cpu-model=absent, 2, bad-input, absent",
        ".1 .7 .3 .9 .2 .6 .4 .5 .8, --tolerance=1e-30, 3, inaccurate, stalled"
    })
    void aFailureHasItsStatusAndKeepsTheEarlierOutput(
            String numbers, String option, int exit, String status, String cause) throws IOException {
        Path x = Files.writeString(folder.resolve("x.mtx"), "kept");
        Path b = Files.writeString(
                folder.resolve("b.mtx"),
                "%%MatrixMarket matrix coordinate real general\n" + (numbers.length() > 8 ? 3 : 2) + " 1 1\n1 1 1\n");
        assertThat(json(exit, status, "solve", matrix(numbers), b, option, "-o", x)
                        .get("message")
                        .getAsString())
                .contains(cause);
        assertThat(x).hasContent("kept");
    }

    @Test
    void nearSingularityIsAWarning() throws IOException {
        Path a = matrix(".1 .4 .7 .2 .5 .8 .3 .6 .9");
        json(0, "ill-conditioned", "solve", a);
        assertThat(run("solve", a).err()).startsWith("arak: warning: the matrix is singular to working precision");
    }

    @Test
    void tracesEachTask() throws IOException {
        Path file = folder.resolve("trace.json");
        json(
                0,
                "ok",
                "solve",
                SAMPLE,
                "--trace",
                file,
                "--scheduler",
                "Work-Stealing",
                "--cpu-model",
                "pastix-opteron",
                "-t",
                2);
        var tasks =
                JsonParser.parseString(Files.readString(file))
                        .getAsJsonObject()
                        .getAsJsonArray("traceEvents")
                        .asList()
                        .stream()
                        .map(event -> event.getAsJsonObject())
                        .filter(event -> event.get("ph").getAsString().equals("X"))
                        .toList();
        assertThat(tasks)
                .hasSizeGreaterThan(10)
                .allSatisfy(task ->
                        assertThat(task.getAsJsonObject("args").keySet()).contains("m", "n", "k", "predicted_us"));
        assertThat(tasks).anyMatch(task -> task.get("name").getAsString().startsWith("gemm"));
        assertThat(tasks)
                .allMatch(task ->
                        task.get("tid").getAsInt() < 2 && task.get("dur").getAsDouble() > 0);
    }

    @Test
    void pricesOneCallOnEachDevice() {
        JsonObject report = json(
                0,
                "ok",
                "models",
                "--cpu-model",
                "pastix-opteron",
                "--gpu-model",
                "pastix-k40",
                "--kernel",
                "gemmblok2d2d",
                "--size",
                "100,200,300");
        assertThat(report.getAsJsonObject("cpu").get("seconds").getAsDouble()).isCloseTo(5e-4, within(1e-12));
        assertThat(report.getAsJsonObject("gpu").get("seconds").getAsDouble()).isCloseTo(1e-5, within(1e-12));
        assertThat(run("models", "--gpu-model", "pastix-k40", "--kernel", "potrf", "--size", 9)
                        .out())
                .contains("does not run there");
        assertThat(json(2, "bad-input", "models", "--kernel", "potrf", "--size", "1,2")
                        .get("message")
                        .getAsString())
                .contains("--size N");
    }

    @Test
    void predictsForAnotherMachine() {
        JsonObject report = json(0, "ok", "analyze", SAMPLE, "--threads", 64, "--gpus", 2, "--perturb", 0.3);
        assertThat(report.get("lower_bound_seconds").getAsDouble())
                .isBetween(
                        report.get("critical_path_seconds").getAsDouble(),
                        report.get("predicted_factorize_seconds").getAsDouble() * 1.000001);
        json(2, "bad-input", "analyze", SAMPLE, "--perturb", 1);
    }

    @Test
    void describesAFile() throws IOException {
        JsonObject report = json(0, "ok", "info", matrix("3e200 0 0 4e200"));
        assertThat(report.get("frobenius").getAsDouble()).isCloseTo(5e200, within(1e186));
        assertThat(report.get("symmetry").getAsString()).isEqualTo("symmetric");
    }

    @Test
    void reportsForPeople() {
        assertThat(run("solve", SAMPLE).out()).contains("1,000 x 1,000", "by cholesky", "backward error");
        assertThat(run("analyze", SAMPLE, "--ordering", "ND").out())
                .contains("nd ordering")
                .doesNotContain("backward error");
        assertThat(run("models", "--cpu-model", "pastix-opteron").out())
                .contains("AMD Opteron 6180", "Nvidia K40", "d potrf");
        assertThat(run("solve", "--help").out()).contains("--ordering");
        assertThat(run().err()).contains("name a command");
    }
}
