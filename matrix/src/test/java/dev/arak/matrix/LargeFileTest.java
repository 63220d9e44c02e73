package dev.arak.matrix;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that are parsed in many batches, and on all cores. */
class LargeFileTest extends FileTestBase {
    private static final int ORDER = 210_000;

    /** A diagonal matrix. A comment follows every thousandth entry, and one entry's line may be replaced. */
    private static String text(int declared, int replaced, String replacement, String end) {
        StringBuilder text = new StringBuilder(BANNER.strip() + end + ORDER + " " + ORDER + " " + declared + end);
        for (int k = 1; k <= ORDER; k++) {
            text.append(k == replaced ? replacement : k + " " + k + " " + k + ".5")
                    .append(k % 1000 == 0 ? end + "% more" + end : end);
        }
        return text.toString();
    }

    private static long lineOf(int entry) {
        return 2L + entry + (entry - 1) / 1000;
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void everyEntryArrivesAndLinesAreCounted(String end) throws IOException {
        assertThat(MatrixFiles.read(file(text(ORDER, 0, "", end))).realValues())
                .isEqualTo(IntStream.rangeClosed(1, ORDER)
                        .mapToDouble(k -> k + 0.5)
                        .toArray());
        assertRefused(file(text(ORDER, 200_123, "7 7 x", end)), lineOf(200_123), "the value");
    }

    @ParameterizedTest
    @CsvSource({
        "210000, 150001, 0 1 1, an index of 0",
        "210000, 170000, 210001 1 1, is outside",
        "209990, 209991, 1 1 1, more than the 209990",
        "209990, 209991, junk, more than the 209990"
    })
    void aFaultIsNamedWithItsLine(int declared, int entry, String line, String cause) throws IOException {
        assertRefused(file(text(declared, entry, line, "\n")), lineOf(entry), cause);
    }

    @Test
    void theFirstOfTwoFaultsIsNamed() throws IOException {
        assertRefused(
                file(text(ORDER, 9000, "1 1 x", "\n").replace("\n5000 5000 ", "\n5000 999999 ")),
                lineOf(5000),
                "is outside");
    }

    @Test
    void aShortOrDamagedFileIsRefused() throws IOException {
        assertRefused(file(text(ORDER + 1, 0, "", "\n")), lineOf(ORDER) + 1, "it ends after 210000 of the 210001");
        byte[] packed = gzip(text(ORDER, 0, "", "\n").getBytes(UTF_8));
        Path cut = file("cut.mtx.gz", Arrays.copyOf(packed, packed.length / 2));
        assertThatExceptionOfType(MatrixFormatException.class)
                .isThrownBy(() -> MatrixFiles.read(cut))
                .matches(fault -> fault.line() > ORDER / 3 && fault.line() < 2 * ORDER / 3);
    }
}
