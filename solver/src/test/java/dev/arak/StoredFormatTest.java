package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.arak.kernels.bytes.MalformedException;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.testmatrices.ModelProblem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files under {@code released/} were written in the version that their names end in, and must open for good. */
class StoredFormatTest {
    private static final Path RELEASED = Path.of("src/test/resources/released");
    private static final List<String> FACTORS = List.of("ldlt", "complex-lu-mixed", "low-rank");

    @TempDir
    Path folder;

    private static byte[] released(String name) throws IOException {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(RELEASED.resolve(name + "-1.arak.gz")))) {
            return in.readAllBytes();
        }
    }

    private static void assertSolves(Factorization factor) {
        SparseMatrix a = factor.matrix();
        DenseMatrix b = Systems.rightHandSides(a.rows(), 1, a.isComplex());
        assertThat(Systems.backwardError(a, factor.solveUnchecked(b, Transpose.NONE), b))
                .isLessThan(factor.isApproximate() ? 1e-4 : 1e-12);
        assertThat(Systems.backwardError(a, factor.solve(b).x(), b)).isLessThan(1e-14);
    }

    @Test
    void filesOfVersionOneOpen() throws IOException {
        Factorization ldlt = StoredBytes.load(released("ldlt"));
        assertThat(ldlt.statistics().twoByTwoPivots()).isPositive();
        assertThat(ldlt.statistics().delayedPivots()).isPositive();
        assertThat(ldlt.determinant().orElseThrow().logAbs())
                .isCloseTo(
                        Arak.analyze(ldlt.matrix())
                                .factorize(ldlt.matrix())
                                .determinant()
                                .orElseThrow()
                                .logAbs(),
                        within(1e-10));
        assertThat(StoredBytes.load(released("complex-lu-mixed")).precision()).isEqualTo(Precision.MIXED);
        assertThat(StoredBytes.load(released("low-rank")).isApproximate()).isTrue();
        for (String name : FACTORS) {
            assertSolves(StoredBytes.load(released(name)));
        }
        assertSolves(Arak.loadAnalysis(RELEASED.resolve("analysis-1.arak.gz")).factorize(ldlt.matrix()));
    }

    @Test
    void theFramesAreThoseOfTheManual() throws IOException {
        byte[] file = StoredBytes.of(StoredBytes.load(released("ldlt")));
        assertThat(StoredBytes.forged(2, StoredBytes.contents(file))).isEqualTo(file);
    }

    private void assertRefused(byte[] bytes, String name, String cause) throws IOException {
        Path file = Files.write(folder.resolve(name), bytes);
        assertThatThrownBy(() -> Arak.load(file))
                .isInstanceOf(StoredFileException.class)
                .hasMessageStartingWith(file + ": ")
                .hasMessageContaining(cause);
    }

    @Test
    void eachRefusalNamesTheFileAndTheCause() throws IOException {
        byte[] file = released("ldlt");
        assertRefused(new byte[0], "a", "empty");
        assertRefused("%%MatrixMarket".getBytes(StandardCharsets.UTF_8), "a", "not a factor");
        assertRefused(released("analysis"), "a", "holds an analysis, not a factor");
        assertRefused(StoredBytes.forged(3, new byte[4]), "a", "later version");
        assertRefused(Arrays.copyOf(file, file.length + 1), "a", "goes on after its end");
        assertRefused(Arrays.copyOf(Files.readAllBytes(RELEASED.resolve("ldlt-1.arak.gz")), 900), "a.gz", "cut short");
        assertThatThrownBy(() -> Arak.loadAnalysis(new ByteArrayInputStream(file)))
                .hasMessage("it holds a factor, not an analysis");
    }

    @Test
    void anyCutAndAnyFlippedBitIsNoticed() throws IOException {
        byte[] file = released("ldlt");
        Random random = new Random(1);
        for (int at = 1; at < file.length; at += at < 40 || at > file.length - 80 ? 1 : 61) {
            byte[] cut = Arrays.copyOf(file, at);
            assertThatThrownBy(() -> StoredBytes.load(cut))
                    .isInstanceOf(StoredFileException.class)
                    .hasMessage("it is cut short");
            byte[] flipped = file.clone();
            flipped[at] ^= (byte) (1 << random.nextInt(8));
            assertThatThrownBy(() -> StoredBytes.load(flipped))
                    .isInstanceOf(StoredFileException.class)
                    .hasMessageContaining("damaged");
        }
    }

    @Test
    void framesOutOfOrderAreNoticed() throws IOException {
        SparseMatrix a = ModelProblem.LAP3D.generate(14);
        byte[] file = StoredBytes.of(Arak.analyze(a).factorize(a));
        int frame = StoredBytes.wrap(file).getInt(StoredBytes.HEADER) + 12;
        System.arraycopy(file, StoredBytes.HEADER, file, StoredBytes.HEADER + frame, frame);
        assertThatThrownBy(() -> StoredBytes.load(file)).hasMessageContaining("a length does not match");
    }

    /** With the checksums made right, a file is refused in little memory, or else what it solves is still checked. */
    @ParameterizedTest
    @FieldSource("FACTORS")
    void forgedContentsAreRefusedOrHarmless(String name) throws IOException {
        assertForgeriesAreHarmless(1, StoredBytes.contents(released(name)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"column-lu", "column-ldlt", "blocks"})
    void filesOfTheOtherEnginesOpenAndCannotBeForged(String name) throws IOException {
        Factorization factor = Arak.load(RELEASED.resolve(name + "-2.arak.gz"));
        assertSolves(factor);
        assertForgeriesAreHarmless(2, StoredBytes.contents(StoredBytes.of(factor)));
    }

    private static void assertForgeriesAreHarmless(int version, byte[] sound) throws IOException {
        Random random = new Random(2);
        int[] sizes = {0, -1, 1 << 20, 1 << 28, Integer.MAX_VALUE, Integer.MIN_VALUE};
        int[] smallNumbers = IntStream.range(0, sound.length / 4)
                .map(word -> 4 * word)
                .filter(at -> Math.abs((long) StoredBytes.wrap(sound).getInt(at)) < 1 << 16
                        && (at == 0 || StoredBytes.wrap(sound).getLong(at - 4) != 0))
                .toArray();
        int refused = 0;
        int rounds = Integer.getInteger("arak.fuzz.rounds", 600);
        for (int round = 0; round < rounds; round++) {
            byte[] changed = sound.clone();
            ByteBuffer contents = StoredBytes.wrap(changed);
            int at = round % 4 == 0
                    ? 4 * random.nextInt(sound.length / 4)
                    : smallNumbers[random.nextInt(smallNumbers.length)];
            contents.putInt(
                    at,
                    random.nextBoolean()
                            ? sizes[random.nextInt(sizes.length)]
                            : contents.getInt(at) + random.nextInt(-2, 3));
            byte[] file = StoredBytes.forged(version, changed);
            long start = StoredFactorTest.allocated();
            try {
                use(StoredBytes.load(file));
            } catch (StoredFileException | InsufficientMemoryException expected) {
                assertThat(StoredFactorTest.allocated() - start)
                        .as("byte %d", at)
                        .isLessThan(40 << 20);
                refused++;
            }
        }
        assertThat(refused).isBetween(rounds / 10, rounds - 1);
    }

    private static void use(Factorization factor) {
        DenseMatrix b = Systems.rightHandSides(factor.matrix().rows(), 3, false);
        try {
            Solution solution = factor.solve(b);
            assertThat(solution.backwardError()).isLessThanOrEqualTo(solution.tolerance());
            factor.analysis().factorize(factor.matrix()).close();
        } catch (SolverException | MalformedException refusal) {
            assertThat(refusal).hasMessageMatching(".+");
        }
    }

    @Test
    void aFileOfVersionTwoOpens() throws IOException {
        Factorization repaired = Arak.load(RELEASED.resolve("repaired-2.arak.gz"));
        assertThat(repaired.repairs()).contains(Repair.ROOK_PIVOTING);
        assertSolves(repaired);
    }
}
