package dev.arak.matrix;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackedFilesTest extends FileTestBase {
    private static final String SEVEN = BANNER + "1 1 1\n1 1 7\n";
    private static final String OTHER = BANNER + "1 1 1\n1 1 9\n";

    @ParameterizedTest
    @ValueSource(strings = {"m.tar.gz", "renamed.TGZ", "m.tar (1).gz"})
    void findsTheMatrixAmongAnArchivesMembers(String name) throws IOException {
        byte[] tar = tar("m/m_b.mtx", OTHER, "m/._m.mtx", "\0", "./m/m.mtx", SEVEN, "m/m_x.mtx", OTHER);
        assertThat(MatrixFiles.read(file(name, gzip(tar))).real(0)).isEqualTo(7);
    }

    @Test
    void readsRutherfordBoeingFromAnArchive() throws IOException {
        assertThat(MatrixFiles.read(file("m.tar", tar("m/m.rb", HARWELL_BOEING))))
                .isEqualTo(MatrixFiles.read(file(HARWELL_BOEING)));
    }

    @Test
    void refusesAnArchiveWithoutExactlyOneMatrix() throws IOException {
        assertRefused(file("m.tar", tar("m/m_b.mtx", OTHER)), 0, "no member NAME/NAME.mtx");
        assertRefused(file("m.tar", tar("a/a.mtx", SEVEN, "b/b.mtx", OTHER)), 0, "both a and b");
    }

    @Test
    void namesTheMemberAtFault() {
        assertThatExceptionOfType(MatrixFormatException.class)
                .isThrownBy(() -> MatrixFiles.read(file("m.tar", tar("m/m.mtx", SEVEN + "1 1 1\n"))))
                .withMessageContaining("m.tar (m/m.mtx), line 4");
    }

    @Test
    void readsAGzipFileOfSeveralMembers() throws IOException {
        Path file = file("m.gz", gzip(BANNER.getBytes(UTF_8)));
        Files.write(file, gzip("1 1 1\n1 1 7\n".getBytes(UTF_8)), StandardOpenOption.APPEND);
        assertThat(MatrixFiles.read(file).real(0)).isEqualTo(7);
    }

    @Test
    void refusesEveryTruncationOfAGzipFile() throws IOException {
        assertEveryCutIsRefused("m.gz", gzip(SEVEN.getBytes(UTF_8)));
        assertEveryCutIsRefused("m.gz", gzip((HARWELL_BOEING + "more\n").getBytes(UTF_8)));
        assertEveryCutIsRefused("m.tar.gz", gzip(tar("m/m.mtx", SEVEN)));
    }

    private void assertEveryCutIsRefused(String name, byte[] whole) throws IOException {
        for (int length = 0; length < whole.length; length++) {
            Path file = file(name, Arrays.copyOf(whole, length));
            assertThatExceptionOfType(MatrixFormatException.class)
                    .isThrownBy(() -> MatrixFiles.read(file))
                    .withMessageContainingAll(name, "truncated");
        }
    }

    @Test
    void saysWhenTheNameDoesNotFitThePacking() throws IOException {
        assertRefused(file("plain.gz", SEVEN.getBytes(UTF_8)), 0, "not packed as its name says");
        assertRefused(file("packed.mtx", gzip(SEVEN.getBytes(UTF_8))), 1, ".gz");
    }
}
