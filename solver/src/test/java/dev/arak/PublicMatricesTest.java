package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.MatrixFiles;
import dev.arak.matrix.SparseMatrix;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A collection of public matrices with reference values, where it lies beside the checkout. */
@EnabledIf(value = "isPresent", disabledReason = "the collection is not beside the checkout")
@Tag("slow")
class PublicMatricesTest {
    private static final Path FOLDER = Path.of("../../shared/matrices");

    record Entry(String file, String kind, String condition, String negative, String logAbsDet) {}

    static boolean isPresent() {
        boolean present = Files.exists(FOLDER.resolve("index.tsv"));
        if (!present) {
            System.err.println("NOTICE: the public matrices are not tested, since there is no "
                    + FOLDER.toAbsolutePath().normalize());
        }
        return present;
    }

    static List<Entry> entries() throws IOException {
        return Files.readAllLines(FOLDER.resolve("index.tsv")).stream()
                .skip(1)
                .map(line -> line.split("\t", -1))
                .map(fields -> new Entry(fields[0], fields[5], fields[6], fields[8], fields[9]))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("entries")
    void isSolvedOrReportedAsSingular(Entry entry) throws IOException {
        SparseMatrix a = MatrixFiles.read(FOLDER.resolve(entry.file()));
        Analysis analysis = Arak.analyze(a);
        // This one is singular only by a norm: in the best scaling its condition number is 7e11, which leaves six
        // digits.
        boolean onlyByNorm = entry.file().startsWith("mhd1280a");
        if (entry.kind().equals("singular") && !onlyByNorm) {
            assertThatThrownBy(() -> analysis.factorize(a)).isInstanceOf(SingularMatrixException.class);
            return;
        }
        try (Factorization f = analysis.factorize(a)) {
            assertThat(!onlyByNorm || f.isIllConditioned()).isTrue();
            DenseMatrix b = Systems.rightHandSides(a.rows(), 1, false);
            assertThat(Systems.backwardError(a, f.solve(b).x(), b)).isLessThan(1e-14);
            assertThat(Systems.backwardError(
                            Systems.transposed(a, Transpose.CONJUGATE),
                            f.solve(b, Transpose.CONJUGATE).x(),
                            b))
                    .isLessThan(1e-14);
            if (Double.parseDouble(entry.condition()) < 1e12) {
                assertThat(f.determinant().orElseThrow().logAbs())
                        .isCloseTo(Double.parseDouble(entry.logAbsDet()), within(1e-4));
            }
            if (!entry.negative().isEmpty()) {
                assertThat(f.inertia().orElseThrow().negative()).isEqualTo(Integer.parseInt(entry.negative()));
            }
        }
    }
}
