package dev.arak.cli;

import static dev.arak.cli.Run.json;
import static dev.arak.cli.Run.piped;
import static dev.arak.cli.Run.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonObject;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.MatrixFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Transposed solves, given permutations and Schur complements. */
class SystemsTest {
    /** [2 2 4; 1 5 0; 3 0 9] */
    private static final String ARROW = "real general|3 3 7|1 1 2|1 2 2|1 3 4|2 1 1|2 2 5|3 1 3|3 3 9";

    @TempDir
    Path folder;

    private Path matrix(String lines) throws IOException {
        return Files.writeString(
                folder.resolve("a.mtx"), "%%MatrixMarket matrix coordinate " + lines.replace('|', '\n'));
    }

    @ParameterizedTest
    @CsvSource({
        ARROW,
        "complex general|2 2 3|1 1 1 2|1 2 3 -1|2 2 2 5",
        "complex hermitian|2 2 3|1 1 4 0|2 1 1 2|2 2 7 0",
        "complex symmetric|2 2 3|1 1 4 1|2 1 1 2|2 2 7 0",
        "real skew-symmetric|2 2 1|2 1 3"
    })
    void theDefaultRightHandSideIsThatOfTheTransposedSystem(String lines) throws IOException {
        for (String kind : new String[] {"plain", "conjugate"}) {
            JsonObject report = json(0, "ok", "solve", matrix(lines), "--transpose", kind);
            assertThat(report.get("transpose").getAsString()).isEqualTo(kind);
            assertThat(report.get("forward_error").getAsDouble()).isLessThan(1e-14);
        }
    }

    @Test
    void solvesWithTheTranspose() throws IOException {
        DenseMatrix x = piped("13\n12\n31", "solve", matrix(ARROW), "-", "--transpose=plain", "-o-")
                .matrix();
        assertThat(x.realColumn(0)).containsExactly(new double[] {1, 2, 3}, within(1e-13));
    }

    @Test
    void aPermutationDecidesTheFill() throws IOException {
        Path a = matrix(ARROW);
        assertThat(piped("1 2 3", "analyze", a, "--permutation", "-").out()).contains("given ordering, 6 entries");
        assertThat(piped("2,3\n1.0e+00 # last", "solve", a, "--permutation", "-")
                        .out())
                .contains("5 entries");
    }

    @Test
    void aWrittenPermutationCanBeGivenBack() {
        String sample = "../test-matrices/samples/lap3d-10.mtx";
        Path order = folder.resolve("order.txt");
        JsonObject first = json(0, "ok", "analyze", sample, "--ordering", "nd", "--write-permutation", order);
        JsonObject second = json(0, "ok", "solve", sample, "--permutation", order);
        // The order within a panel is rearranged after the count, so the two counts are close and not equal.
        assertThat(second.get("exact_flops").getAsDouble())
                .isCloseTo(first.get("exact_flops").getAsDouble(), withinPercentage(5));
        run("solve", sample, "--permutation", order, "--ordering", "amd").isRefused("give only one");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ':', textBlock = """
            0 1 2 : add 1 to a list that counts from 0
            1|2|4 : line 3
            1 2.5 3 : from 1 to 3, not '2.5'
            1 x 3 : not 'x'
            3|1|3 : unknown 3 is listed twice, first on line 1
            1 2 : lists 2 unknowns
            %%MatrixMarket matrix array integer general|3 1|2 : a Matrix Market file
            """)
    void refusesABadPermutation(String lines, String cause) throws IOException {
        piped(lines.replace('|', '\n'), "solve", matrix(ARROW), "--permutation", "-")
                .isRefused(cause);
    }

    @Test
    void theComplementFollowsTheListsOrder() throws IOException {
        DenseMatrix s = piped("3 2", "schur", matrix(ARROW), "-", "-o", "-").matrix();
        assertThat(s.realColumn(0)).containsExactly(new double[] {3, -2}, within(1e-14));
        assertThat(s.realColumn(1)).containsExactly(new double[] {-3, 4}, within(1e-14));
    }

    @Test
    void reducingSolvingAndExpandingSolveTheWholeSystem() throws IOException {
        Path a = matrix(ARROW);
        Path kept = Files.writeString(folder.resolve("kept"), "3 2");
        Path b = Files.writeString(folder.resolve("b"), "18\n11\n30");
        Path s = folder.resolve("s");
        Path g = folder.resolve("g");
        Path y = folder.resolve("y");
        Path x = folder.resolve("x");
        JsonObject report = json(0, "ok", "schur", a, kept, b, "-o", s, "--reduced-rhs", g);
        assertThat(report.get("kept_unknowns").getAsInt()).isEqualTo(2);
        json(0, "ok", "solve", s, g, "-o", y);
        json(0, "ok", "schur", a, kept, b, "--expand", y, "--solution", x);
        assertThat(MatrixFiles.readDense(x).realColumn(0)).containsExactly(new double[] {1, 2, 3}, within(1e-13));

        run("schur", a, kept, b, "--expand", b, "--solution", x).isRefused("must be 2 by 1");
        run("schur", a, kept, b, "--expand", y).isRefused("go together");
        run("schur", a, kept, b).isRefused("goes with --reduced-rhs");
        run("schur", a, "-").isRefused("no unknown to keep");
    }

    @Test
    void aSingularBlockNamesItsUnknownInTheWholeMatrix() throws IOException {
        Run run = piped("1", "schur", matrix("real symmetric|3 3 3|1 1 1|2 2 1|3 1 1"), "-");
        assertThat(run.exit()).isEqualTo(3);
        assertThat(run.err()).contains("eliminated unknowns is singular: unknown 3");
    }
}
