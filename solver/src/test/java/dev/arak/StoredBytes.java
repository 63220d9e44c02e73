package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arak.matrix.DenseMatrix;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;

/** Stored files in memory, and a second implementation of their frames, written from the manual. */
final class StoredBytes {
    static final int HEADER = 20;
    private static final int LONGEST_FRAME = 1 << 18;

    private StoredBytes() {}

    static byte[] of(Factorization factorization) throws IOException {
        var out = new ByteArrayOutputStream();
        factorization.save(out);
        return out.toByteArray();
    }

    static byte[] of(Analysis analysis) throws IOException {
        var out = new ByteArrayOutputStream();
        analysis.save(out);
        return out.toByteArray();
    }

    static Factorization load(byte[] file) throws IOException {
        return Arak.load(new ByteArrayInputStream(file));
    }

    static ByteBuffer wrap(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The contents of a file that is one frame long. */
    static byte[] contents(byte[] file) {
        int length = wrap(file).getInt(HEADER);
        assertThat(length).isLessThan(LONGEST_FRAME);
        return Arrays.copyOfRange(file, HEADER + 8, HEADER + 8 + length);
    }

    /** A factor's file with any version and contents, and with checksums that are right. */
    static byte[] forged(int version, byte[] contents) {
        ByteBuffer file = ByteBuffer.allocate(HEADER + contents.length + 2 * 12).order(ByteOrder.LITTLE_ENDIAN);
        file.put(new byte[] {(byte) 0x89, 'A', 'R', 'A', 'K', 13, 10, 26})
                .putInt(version)
                .putInt(2);
        CRC32C crc = new CRC32C();
        crc.update(file.array(), 0, 16);
        file.putInt((int) crc.getValue());
        List<byte[]> frames = List.of(contents, new byte[0]);
        for (int index = 0; index < frames.size(); index++) {
            byte[] frame = frames.get(index);
            crc.reset();
            crc.update(wrap(new byte[12]).putLong(index).putInt(frame.length).flip());
            file.putInt(frame.length).putInt((int) crc.getValue()).put(frame);
            crc.update(frame);
            file.putInt((int) crc.getValue());
        }
        return file.array();
    }

    /** Each number of a solution, for exact comparison. */
    static List<Double> numbers(DenseMatrix x) {
        List<Double> numbers = new ArrayList<>();
        for (int j = 0; j < x.columns(); j++) {
            for (int i = 0; i < x.rows(); i++) {
                numbers.add(x.real(i, j));
                numbers.add(x.imaginary(i, j));
            }
        }
        return numbers;
    }
}
