package dev.arak.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HarwellBoeingTest extends FileTestBase {
    private static final DenseMatrix EXPECTED = DenseMatrix.of(3, 3, new double[] {1.5, 0, -0.04, 0, 30, 0, -2, 0, 5});

    /** A 2 × 2 matrix with the one entry (2, 1). */
    private SparseMatrix oneEntry(String type, String format, String values) throws IOException {
        return MatrixFiles.read(
                file("\n3 1 1 1\n" + type + " 2 2 1\n(3I2) (I2) " + format + "\n 1 2 2\n 2\n" + values + "\n"));
    }

    @Test
    void readsThePublicFilesAsTheirMatrixMarketTwins() throws IOException {
        Path hb = publicData("matrices/hb");
        List<String> rows = Files.readAllLines(hb.resolve("index.tsv"));
        for (String row : rows.subList(1, rows.size())) {
            String[] cells = row.split("\t", -1);
            SparseMatrix a = MatrixFiles.read(hb.resolve(cells[0]));
            assertThat(a.rows() + " " + a.storedEntries()).isEqualTo(cells[2] + " " + cells[3]);
            Path twin = hb.resolveSibling(cells[0].replace(".rb", ".mtx.gz"));
            if (Files.exists(twin)) {
                assertThat(a).isEqualTo(MatrixFiles.read(twin));
            }
        }
    }

    @Test
    void readsFieldsThatTouch() throws IOException {
        assertThat(MatrixFiles.readDense(file(HARWELL_BOEING))).isEqualTo(EXPECTED);
        assertThat(MatrixFiles.readDense(file(HARWELL_BOEING.strip().replace("\n", "\r\n"))))
                .isEqualTo(EXPECTED);
    }

    @Test
    void passesOverRightHandSides() throws IOException {
        String text =
                HARWELL_BOEING.replace("2             0", "2             1").replace("1346", "F   1   0\n1346");
        assertThat(MatrixFiles.readDense(file(text + " 1.0 2.0 3.0\n"))).isEqualTo(EXPECTED);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "(E10.3)        | ' 0.125+102' | 1.25e101",
                "(E10.3)        | ' 0.125-102' | 1.25e-103",
                "(E10.3)        | '  .125E 02' | 12.5",
                "(F10.3)        | '      1250' | 1.25",
                "(1P2E10.3)     | '    12.500' | 1.25",
                "(-1P,2F10.3)   | '    12.500' | 125",
                "(1p, 2d10.3)   | ' 1.250d+01' | 12.5",
                "(2(1X,ES9.3E2))| ' 1.250E+01' | 12.5",
                "(2I10)         | '       -12' | -12",
                "(2G10.3)       | '1.5       SEQ00007' | 1.5"
            })
    void followsFortransRulesForNumbers(String format, String field, double value) throws IOException {
        assertThat(oneEntry("RUA", format, field).real(0)).isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource({
        "RRA, GENERAL, 3, 0",
        "isa, SYMMETRIC, 3, 0",
        "RZA, SKEW_SYMMETRIC, 3, 0",
        "CHA, HERMITIAN, 3, -4",
        "PSA, SYMMETRIC, 1, 0"
    })
    void readsEveryType(String type, Symmetry symmetry, double real, double imaginary) throws IOException {
        SparseMatrix a = oneEntry(type, "(2F3.0)", " 3.-4.");
        assertThat(a.symmetry()).isEqualTo(symmetry);
        assertThat(new double[] {a.real(0), a.imaginary(0)}).containsExactly(real, imaginary);
    }

    @Test
    void readsSeparatedFieldsThatAreNarrowerThanDeclared() throws IOException {
        assertThat(oneEntry("CUA", "(2E25.16)", " 1.5E+00 -2.5E+00").imaginary(0))
                .isEqualTo(-2.5);
    }

    @ParameterizedTest
    @CsvSource({
        "RUA, RUE, 3, finite elements",
        "RUA, XUA, 1, expected a banner",
        "RUA, RSA, 6, both triangles",
        "(5I1), (5A1), 4, (5A1)",
        "(5I1), '', 4, expected 3 Fortran formats",
        "1346, 0346, 5, must be 1",
        "1346, 1436, 5, from 4 to 6",
        "1346, 1345, 5, must be 6",
        "13213, 13214, 6, from 1 to 3",
        "13213, 1321, 6, row index is missing",
        "3.000D+01, 3.000X+01, 7, 3.000X+01",
        "3             5, 2000000000 2000000000, 6, column pointer"
    })
    void namesTheLineAndTheCause(String sound, String damaged, int line, String cause) throws IOException {
        assertRefused(file(HARWELL_BOEING.replace(sound, damaged)), line, cause);
    }

    @Test
    void noticesACutInsideTheLastNumber() throws IOException {
        assertRefused(file(HARWELL_BOEING.substring(0, HARWELL_BOEING.length() - 2)), 8, "truncated");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(1X,2E8.0)", "(1P,1X,2E8.0)", "( 1x, 1p2e8.0 )"})
    void anIndentComesOnceALineAndAnExponentNeedsNoLetter(String values) throws IOException {
        String text = """
  title
  4 2 1 1
  RUA 2 2 2 0
  (1X,2I1) (1X,8I9) %s
   12
   3
           1        2
   1.00+100-200-102
  """.formatted(values);
        SparseMatrix a = MatrixFiles.read(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)), "a");
        assertThat(List.of(a.real(0), a.real(1))).containsExactly(1e100, -2e-100);
    }
}
