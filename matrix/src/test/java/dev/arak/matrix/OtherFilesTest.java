package dev.arak.matrix;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arak.matrix.access.InputFile;
import dev.arak.matrix.io.OutputFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.zip.ZipException;
import org.junit.jupiter.api.Test;

/** Files that hold no matrix. */
class OtherFilesTest extends FileTestBase {
    private static final InputFile.Parser<byte[]> BYTES = (in, name) -> in.readAllBytes();

    @Test
    void unknownsAreReadFromFilesAndStreams() throws IOException {
        byte[] list = "3, 1 # kept\n4.000e+00\n".getBytes(UTF_8);
        assertThat(InputFile.read(file("list.gz", gzip(list)), InputFile.unknowns(4)))
                .containsExactly(2, 0, 3);
        assertThatExceptionOfType(MatrixFormatException.class)
                .isThrownBy(() -> InputFile.unknowns(3).parse(new ByteArrayInputStream(list), "pipe"))
                .withMessageStartingWith("pipe, line 2: an unknown must be a whole number from 1 to 3");
    }

    @Test
    void anyContentsArePackedAndUnpackedByName() throws IOException {
        Path packed = folder.resolve("bytes.gz");
        OutputFile.write(packed, out -> out.write(7));
        assertThat(InputFile.read(packed, BYTES)).containsExactly(7);
    }

    @Test
    void eachFailureOfAnInputNamesItsFileOnce() throws IOException {
        Path plain = file("plain.gz", new byte[20]);
        assertThatThrownBy(() -> InputFile.read(plain, BYTES))
                .isInstanceOf(MatrixFormatException.class)
                .hasMessageStartingWith(plain + ": the file is damaged")
                .hasCauseInstanceOf(ZipException.class);
        assertThatThrownBy(() -> InputFile.read(folder.resolve("gone"), BYTES)).isInstanceOf(NoSuchFileException.class);
        var own = new MatrixFormatException("file", 1, "fault");
        assertThatThrownBy(() -> InputFile.read(file("text"), (in, name) -> {
                    throw own;
                }))
                .isSameAs(own);
    }
}
