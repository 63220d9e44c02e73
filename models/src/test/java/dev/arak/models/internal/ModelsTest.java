package dev.arak.models.internal;

import static dev.arak.models.Arithmetic.COMPLEX_DOUBLE;
import static dev.arak.models.Arithmetic.DOUBLE;
import static dev.arak.models.Arithmetic.FLOAT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.arak.models.Device;
import dev.arak.models.Kernel;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelsTest {
    private final List<String> warnings = new ArrayList<>();

    @TempDir
    Path folder;

    private String file(String text) throws IOException {
        return Files.writeString(folder.resolve("my.model"), text).toString();
    }

    private PolynomialModel load(Device device, String choice) throws IOException {
        return Models.named(device, choice, Map.of(), warnings::add).orElse(Models.standard(device));
    }

    private PolynomialModel gpu(String lines) throws IOException {
        return load(Device.GPU, file("name\n" + lines));
    }

    @Test
    void givesTheTablesThatPastixMakes() throws Exception {
        Path shared = Path.of("../../shared/models");
        assumeTrue(Files.isDirectory(shared));
        List<String> rows = Files.readAllLines(shared.resolve("expected.tsv"));
        for (String row : rows.subList(1, rows.size())) {
            String[] cells = row.split("\t", -1);
            String choice = Models.EMBEDDED.contains(cells[0]) ? cells[0] : shared + "/" + cells[0] + ".model";
            ModelLine expected = ModelLine.parse("sdcz".indexOf(cells[1]) + ";" + cells[2] + ";" + cells[3]);
            double[] found = load(Device.GPU, choice).coefficients(expected.arithmetic(), expected.kernel());
            assertThat(Notation.letter(expected.arithmetic())).isEqualTo(cells[1]);
            for (int term = 0; term < expected.coefficients().length; term++) {
                double value = expected.coefficients()[term];
                assertThat(found[term]).as(row).isCloseTo(value, within(1e-9 * Math.abs(value)));
            }
        }
        assertThat(warnings).isEmpty();
    }

    @Test
    void propagatesThroughTheFamilyAndTheArithmetics() throws IOException {
        PolynomialModel model = gpu("1;potrf;2;4;6;8");
        assertThat(model.coefficients(DOUBLE, Kernel.SYTRF)).containsExactly(2, 4, 6, 8);
        assertThat(model.coefficients(DOUBLE, Kernel.GETRF)).containsExactly(2, 4, 12, 16);
        assertThat(model.coefficients(FLOAT, Kernel.GETRF)).containsExactly(1, 2, 6, 8);
        assertThat(model.coefficients(COMPLEX_DOUBLE, Kernel.PXTRF)).containsExactly(4, 8, 12, 16);
    }

    @Test
    void aLaterLineReplacesOnlyItsOwnSlot() throws IOException {
        PolynomialModel model = gpu("1;getrf;2;2;2;2\n1;potrf;5;5;5;5");
        assertThat(model.coefficients(DOUBLE, Kernel.POTRF)).containsExactly(5, 5, 5, 5);
        assertThat(model.coefficients(DOUBLE, Kernel.SYTRF)).containsExactly(2, 2, 1, 1);
        assertThat(model.coefficients(FLOAT, Kernel.POTRF)).containsExactly(1, 1, 0.5, 0.5);
    }

    @Test
    void lowRankBlocksFollowTheFinalFullRankOnesUnlessGiven() throws IOException {
        PolynomialModel model = gpu("0;trsmbloklr;1;1;1;1;1;1\n0;trsmblok2d;3;3;3;3;3;3\n1;trsmblok2d;7;7;7;7;7;7");
        assertThat(model.coefficients(FLOAT, Kernel.TRSM_BLOK_LR)).containsOnly(1);
        assertThat(model.coefficients(DOUBLE, Kernel.TRSM_BLOK_LR)).containsOnly(7);
    }

    @Test
    void aFamilyThatAGpuModelOmitsIsNeverWorthOffloading() throws IOException {
        PolynomialModel model = load(Device.GPU, null);
        assertThat(model.covers(DOUBLE, Kernel.GEMM_BLOK_LRLR)).isTrue();
        assertThat(model.covers(DOUBLE, Kernel.POTRF)).isFalse();
        assertThat(model.cost(DOUBLE, Kernel.POTRF).seconds(0, 8, 0)).isInfinite();
        assertThat(warnings).isEmpty();
    }

    @Test
    void aFamilyThatACpuModelOmitsComesFromTheDefault() throws IOException {
        PolynomialModel fallback = load(Device.CPU, null);
        PolynomialModel model = load(Device.CPU, file("name\n1;potrf;1;2;3;4\n1;trsmcblk1d;1;2;3;4;5;6"));
        assertThat(warnings).singleElement().asString().contains("my.model", "GEMM", "arak-cpu");
        assertThat(model.coefficients(DOUBLE, Kernel.POTRF)).containsExactly(1, 2, 3, 4);
        assertThat(model.coefficients(FLOAT, Kernel.GEMM_BLOK_LRLR))
                .hasSize(8)
                .isEqualTo(fallback.coefficients(FLOAT, Kernel.GEMM_BLOK_LRLR));
    }

    @Test
    void fillingAnEmbeddedModelLeavesTheParsedOneAlone() throws IOException {
        assertThat(load(Device.CPU, "pastix-k40").covers(DOUBLE, Kernel.POTRF)).isTrue();
        assertThat(load(Device.GPU, "pastix-k40").covers(DOUBLE, Kernel.POTRF)).isFalse();
    }

    @Test
    void theChoiceBeatsTheVariableWhichBeatsTheDefault() throws IOException {
        var environment = Map.of("PASTIX_MODELS_CPU", file("mine"), "PASTIX_MODELS_GPU", "");
        assertThat(Models.named(Device.CPU, "pastix-opteron", environment, warnings::add)
                        .orElseThrow()
                        .source())
                .isEqualTo("embedded pastix-opteron");
        assertThat(Models.named(Device.CPU, null, environment, warnings::add)
                        .orElseThrow()
                        .source())
                .endsWith("my.model (from PASTIX_MODELS_CPU)");
        assertThat(Models.named(Device.GPU, null, environment, warnings::add)).isEmpty();
        assertThat(Models.standard(Device.GPU).source()).isEqualTo("embedded pastix-k40 (the default)");
    }

    @Test
    void acceptsLooseTyping() throws IOException {
        PolynomialModel model = load(
                Device.GPU, file("\uFEFF# note\r\n\r\n  My card \r\n 1 ; POTRF ;\t1E0; +2 ; .3 ; 4. # fitted\r\n"));
        assertThat(model.name()).isEqualTo("My card");
        assertThat(model.coefficients(DOUBLE, Kernel.POTRF)).containsExactly(1, 2, 0.3, 4);
        assertThat(gpu("1;potrf;1;2;3;4;5;x;").coefficients(DOUBLE, Kernel.POTRF))
                .containsExactly(1, 2, 3, 4);
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1;potrf;5;5 | needs 4 coefficients, but has 2",
                "1;potrf;5;5;5;NaN | is not a number",
                "1;potrf;5;5;5;1,5 | is not a number",
                "1;potrf;5;5;5;1f | is not a number",
                "1;potrf;5;5;5;1e999 | out of range",
                "4;potrf;5;5;5;5 | 0, 1, 2 or 3",
                "1;geqrf;5;5;5;5 | geqrf",
                "1,potrf,5,5,5,5 | semicolons"
            })
    void skipsAllOfABadLine(String line, String cause) throws IOException {
        assertThat(gpu("1;potrf;1;2;3;4\n\n" + line).coefficients(DOUBLE, Kernel.POTRF))
                .containsExactly(1, 2, 3, 4);
        assertThat(warnings).singleElement().asString().contains("my.model, line 4: ", cause);
    }

    @Test
    void warnsWhenCoefficientsStandInForTheName() throws IOException {
        assertThat(load(Device.GPU, file("1;potrf;1;2;3;4")).covers(DOUBLE, Kernel.POTRF))
                .isFalse();
        assertThat(warnings).singleElement().asString().contains("line 1", "name");
    }

    @Test
    void abridgesAFloodOfWarnings() throws IOException {
        gpu("junk\n".repeat(100));
        assertThat(warnings).hasSize(20).last().asString().contains("81 more");
    }

    @Test
    void refusesWhatIsNoModel() throws IOException {
        assertThatIOException()
                .isThrownBy(() -> Models.named(Device.CPU, null, Map.of("PASTIX_MODELS_CPU", "gone"), warnings::add))
                .withMessageContainingAll("gone", "PASTIX_MODELS_CPU", "arak-cpu, pastix-opteron, pastix-k40");
        assertThatIOException()
                .isThrownBy(() -> load(Device.CPU, file("# nothing\n\n")))
                .withMessageContainingAll("my.model", "only comments");
        assertThatIOException()
                .isThrownBy(() -> load(Device.CPU, file("x".repeat(2 << 20))))
                .withMessageContaining("1 MiB");
        assertThatIOException()
                .isThrownBy(() -> load(Device.CPU, folder.toString()))
                .withMessageContaining(folder.toString());
        Path wide = Files.writeString(folder.resolve("wide"), "name", StandardCharsets.UTF_16);
        assertThatIOException()
                .isThrownBy(() -> load(Device.CPU, wide.toString()))
                .withMessageContaining("UTF-8");
    }

    @Test
    void aCostIsItsPolynomialButNeverNegative() throws IOException {
        PolynomialModel model = gpu("1;potrf;-100;0;0;1\n1;gemmcblk2d2d;0;0;0;0;0;0;0;1");
        assertThat(model.cost(DOUBLE, Kernel.POTRF).seconds(0, 5, 0)).isEqualTo(25);
        assertThat(model.cost(DOUBLE, Kernel.POTRF).seconds(0, 4, 0)).isZero();
        assertThat(model.cost(DOUBLE, Kernel.GEMM_CBLK_2D2D).seconds(1 << 20, 1 << 20, 1 << 30))
                .isEqualTo(0x1p70);
    }

    @Test
    void monomialsComeInPastixOrder() {
        assertThat(Family.FACTOR.monomials(2, 3, 5)).containsExactly(1, 3, 9, 27);
        assertThat(Family.TRSM.monomials(2, 3, 5)).containsExactly(1, 3, 2, 9, 6, 18);
        assertThat(Family.GEMM.monomials(2, 3, 5)).containsExactly(1, 5, 3, 2, 6, 15, 10, 30);
    }

    @ParameterizedTest
    @CsvSource({"true,false,s", "false,false,d", "true,true,c", "false,true,z"})
    void arithmeticsHaveTheirBlasLetters(boolean single, boolean complex, String letter) {
        assertThat(Notation.letter(Notation.arithmetic(single, complex))).isEqualTo(letter);
    }
}
