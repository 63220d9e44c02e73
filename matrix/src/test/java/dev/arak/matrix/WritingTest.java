package dev.arak.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.arak.matrix.io.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class WritingTest extends FileTestBase {
    private static final DenseMatrix X = DenseMatrix.of(2, 1, new double[] {1234, -0.5});
    private static final String X_TEXT = "%%MatrixMarket matrix array real general\n2 1\n1234\n-0.5\n";

    @ParameterizedTest
    @EnumSource
    void aSparseMatrixReadsBackAsItWas(Symmetry symmetry) throws IOException {
        for (int seed = 0; seed < 10; seed++) {
            SparseMatrix a = RandomMatrix.of(symmetry, seed % 2 == 0, seed).sparse();
            MatrixFiles.write(folder.resolve("a.mtx"), a);
            assertThat(MatrixFiles.read(folder.resolve("a.mtx"))).isEqualTo(a);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"x.mtx", "x.mtx.gz"})
    void everyNumberReadsBackToTheSameBits(String name) throws IOException {
        double[] values = DoubleStream.concat(
                        DoubleStream.of(-0.0, 0, Double.MIN_VALUE, -Double.MAX_VALUE, 0x1p31, -0x1p31, 0.1),
                        new Random(1)
                                .longs(10_000)
                                .mapToDouble(Double::longBitsToDouble)
                                .filter(Double::isFinite))
                .toArray();
        DenseMatrix x = DenseMatrix.of(values.length, 1, values, values);
        MatrixFiles.write(folder.resolve(name), x);
        assertThat(MatrixFiles.readDense(folder.resolve(name))).isEqualTo(x);
    }

    @Test
    void theLocaleDoesNotMatter() throws IOException {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr-TR")); // decimal commas, and a dotless lower-case I
        try {
            MatrixFiles.write(folder.resolve("x"), X);
            assertThat(folder.resolve("x")).hasContent(X_TEXT);
            assertThat(MatrixFiles.readDense(file(X_TEXT.toUpperCase(Locale.ROOT))))
                    .isEqualTo(X);
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void aFailureLeavesTheEarlierFileAndNothingElse() throws IOException {
        Path earlier = file("kept");
        assertThatIOException()
                .isThrownBy(() -> OutputFile.write(earlier, out -> {
                    out.write('x');
                    throw new IOException("disk full");
                }))
                .withMessage(earlier + ": disk full");
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files).containsExactly(earlier);
        }
        assertThat(earlier).hasContent("kept");
    }

    @Test
    void failuresNameTheCallersFile() {
        Path absent = folder.resolve("absent/x.mtx");
        assertThatIOException()
                .isThrownBy(() -> MatrixFiles.write(absent, X))
                .withMessage(absent + ": no such file or directory");
        assertThatIOException()
                .isThrownBy(() -> MatrixFiles.read(absent))
                .withMessage(absent + ": no such file or directory");
        assertThatIOException().isThrownBy(() -> MatrixFiles.write(folder, X)).withMessageStartingWith(folder + ": ");
        assertThatIOException().isThrownBy(() -> MatrixFiles.read(folder)).withMessageStartingWith(folder + ": ");
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void aNewFileGetsOrdinaryPermissionsAndAnOldOneKeepsItsOwn() throws IOException {
        Path written = folder.resolve("x");
        MatrixFiles.write(written, X);
        assertThat(Files.getPosixFilePermissions(written)).isEqualTo(Files.getPosixFilePermissions(file("")));

        Files.setPosixFilePermissions(written, PosixFilePermissions.fromString("rw----r--"));
        MatrixFiles.write(written, X);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(written)))
                .isEqualTo("rw----r--");
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void followsSymbolicLinksButNotInCircles() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("not-yet"));
        MatrixFiles.write(link, X);
        assertThat(link).isSymbolicLink();
        assertThat(folder.resolve("not-yet")).hasContent(X_TEXT);

        Path loop = Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));
        assertThatIOException().isThrownBy(() -> MatrixFiles.write(loop, X)).withMessageContaining("symbolic links");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pipe", "pipe.gz"})
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void aNamedPipeCarriesAMatrixAndStaysAPipe(String name) throws Exception {
        Path pipe = folder.resolve(name);
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        var reading = new FutureTask<>(() -> MatrixFiles.readDense(pipe));
        var reader = new Thread(reading);
        reader.setDaemon(true);
        reader.start();

        MatrixFiles.write(pipe, X);

        assertThat(Files.isRegularFile(pipe)).isFalse();
        assertThat(reading.get()).isEqualTo(X);
    }
}
