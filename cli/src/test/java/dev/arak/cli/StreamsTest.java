package dev.arak.cli;

import static dev.arak.cli.Run.json;
import static dev.arak.cli.Run.piped;
import static dev.arak.cli.Run.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StreamsTest {
    private static final String SAMPLE = "../test-matrices/samples/lap2d-20.mtx";

    @TempDir
    Path folder;

    @Test
    void dataIsAloneOnStandardOutput() throws IOException {
        Run solve = piped(run("generate", "lap2d", 2, "-o", "-").out(), "solve", "-", "-o", "-");
        assertThat(solve.matrix().realColumn(0)).containsExactly(new double[] {1, 1, 1, 1}, within(1e-14));
        assertThat(solve.err()).contains("backward error", "standard output");
    }

    @Test
    void aRightHandSideMayBePipedAsColumns() throws IOException {
        Path a =
                Files.writeString(folder.resolve("a.mtx"), "%%MatrixMarket matrix array real general\n2 2\n4\n2\n1\n3");
        assertThat(piped("p;q\r\n0;6\r\n0;8\r\n", "solve", a, "-", "-o", "-")
                        .matrix()
                        .realColumn(1))
                .containsExactly(new double[] {1, 2}, within(1e-14));
        piped("6 8", "solve", a, "-").isRefused("standard input has 1 row, and " + a + " has 2; write each");
        piped("6\nx\n", "solve", a, "-").isRefused("standard input, line 2");
    }

    @Test
    void eachStreamServesOnce() {
        run("solve", "-", "-").isRefused("only one file can be -");
        run("solve", SAMPLE, "-o", "-", "--trace", "-").isRefused("cannot both go to standard output");
        assertThat(json(2, "bad-input", "solve", SAMPLE, "-o", "-")
                        .get("message")
                        .getAsString())
                .contains("--json");
    }

    @Test
    void aMissingFolderIsFoundBeforeAnyWork() {
        assertThat(json(2, "bad-input", "solve", SAMPLE, "-o", folder.resolve("absent/x.mtx"))
                        .keySet())
                .containsExactly("status", "message");
    }
}
