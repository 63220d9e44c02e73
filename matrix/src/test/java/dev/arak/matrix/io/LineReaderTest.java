package dev.arak.matrix.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

class LineReaderTest {
    @Property(seed = "1")
    void findsTheSameLinesHoweverTheBytesArrive(
            @ForAll @Chars({'a', ' ', '\r', '\n'}) @StringLength(max = 24) String text,
            @ForAll @IntRange(min = 1, max = 5) int bytesPerRead)
            throws IOException {
        assertThat(lines(text, bytesPerRead)).isEqualTo(text.lines().toList());
    }

    @Example
    void growsItsBufferForLongLines() throws IOException {
        for (int length = (1 << 16) - 2; length <= (1 << 16) + 1; length++) {
            String line = "x".repeat(length);
            assertThat(lines(line + "\r\n" + line, Integer.MAX_VALUE)).containsExactly(line, line);
        }
    }

    private static List<String> lines(String text, int bytesPerRead) throws IOException {
        var trickle = new ByteArrayInputStream(text.getBytes(UTF_8)) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, Math.min(length, bytesPerRead));
            }
        };
        var reader = new LineReader(trickle, "file");
        List<String> lines = new ArrayList<>();
        while (reader.nextLine()) {
            lines.add(reader.rest());
        }
        assertThat(reader.line()).isEqualTo(lines.size());
        return lines;
    }
}
