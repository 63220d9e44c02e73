package dev.arak.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.arak.cli.output.Streams;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.MatrixFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.stream.Stream;

/** One run of the command in this JVM. */
record Run(int exit, String out, String err) {
    static Run run(Object... arguments) {
        return piped("", arguments);
    }

    static Run piped(String input, Object... arguments) {
        return of(input, false, arguments);
    }

    static Run onTerminal(Object... arguments) {
        return of("", true, arguments);
    }

    private static Run of(String input, boolean terminal, Object... arguments) {
        var in = new ByteArrayInputStream(input.getBytes(UTF_8));
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        int exit = Main.run(
                new Streams(in, out, new PrintStream(err, true, UTF_8), terminal),
                Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        return new Run(exit, out.toString(UTF_8), err.toString(UTF_8));
    }

    static JsonObject json(int exit, String status, Object... arguments) {
        Run run =
                run(Stream.concat(Arrays.stream(arguments), Stream.of("--json")).toArray());
        JsonObject report = JsonParser.parseString(run.out()).getAsJsonObject();
        assertThat(report.get("status").getAsString()).as(run.err()).isEqualTo(status);
        assertThat(run.exit()).isEqualTo(exit);
        return report;
    }

    /** The matrix that is all of standard output. */
    DenseMatrix matrix() throws IOException {
        assertThat(exit).as(err).isZero();
        assertThat(out).startsWith("%%MatrixMarket");
        return MatrixFiles.readDense(new ByteArrayInputStream(out.getBytes(UTF_8)), "the output");
    }

    void isRefused(String cause) {
        assertThat(exit).as(err).isEqualTo(2);
        assertThat(err).contains(cause);
    }
}
