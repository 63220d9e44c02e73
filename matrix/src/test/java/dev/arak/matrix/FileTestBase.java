package dev.arak.matrix;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.io.TempDir;

/** Makes files to read, in a folder of the test's own. */
abstract class FileTestBase {
    static final String BANNER = "%%MatrixMarket matrix coordinate real general\n";

    /** The matrix [1.5 0 -2; 0 30 0; -0.04 0 5], in fields that touch. */
    static final String HARWELL_BOEING = """
            A title                                                                 KEY
                         4             1             1             2             0
            RUA                        3             3             5             0
            (4I1)           (5I1)           (1P,3D10.3)
            1346
            13213
             1.500D+00-4.000D-02 3.000D+01
            -2.000D+00 5.000D+00
            """;

    @TempDir
    Path folder;

    Path file(String name, byte[] contents) throws IOException {
        return Files.write(folder.resolve(name), contents);
    }

    Path file(String text) throws IOException {
        return file("typed", text.getBytes(UTF_8));
    }

    /** Public test data, kept beside the repository by those who have it. */
    static Path publicData(String subfolder) {
        Path path = Path.of("../../shared", subfolder);
        assumeTrue(Files.isDirectory(path), "the public data is absent");
        return path;
    }

    static void assertRefused(Path file, long line, String cause) {
        assertThatExceptionOfType(MatrixFormatException.class)
                .isThrownBy(() -> MatrixFiles.read(file))
                .withMessageContainingAll(file + (line > 0 ? ", line " + line + ": " : ""), cause)
                .matches(e -> e.line() == line, "line " + line);
    }

    static byte[] gzip(byte[] plain) throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write(plain);
        }
        return packed.toByteArray();
    }

    static byte[] tar(String... namesAndTexts) throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var out = new TarArchiveOutputStream(packed)) {
            for (int at = 0; at < namesAndTexts.length; at += 2) {
                byte[] text = namesAndTexts[at + 1].getBytes(UTF_8);
                var member = new TarArchiveEntry(namesAndTexts[at]);
                member.setSize(text.length);
                member.setModTime(0);
                out.putArchiveEntry(member);
                out.write(text);
                out.closeArchiveEntry();
            }
        }
        return packed.toByteArray();
    }
}
