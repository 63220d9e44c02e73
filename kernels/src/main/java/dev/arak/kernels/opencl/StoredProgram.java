package dev.arak.kernels.opencl;

import dev.arak.matrix.io.OutputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.UUID;
import java.util.zip.CRC32;

/**
 * A built program in the cache folder: the format's version, a checksum, and the driver's binary. It is named for all
 * that went into it. Whatever is wrong with the file, the program is simply built again.
 */
final class StoredProgram {
    private static final int FORMAT = 1;
    private static final int HEADER_BYTES = 2 * Integer.BYTES;

    private final Path file;

    StoredProgram(Path folder, ClDevice device, String source) {
        byte[] ingredients = (device.name + "\n" + device.driver + "\n" + source).getBytes(StandardCharsets.UTF_8);
        file = folder.resolve("kernels-" + UUID.nameUUIDFromBytes(ingredients) + ".bin");
    }

    /** A driver may crash on a damaged binary, so none gets that far. */
    Optional<byte[]> read() {
        try {
            byte[] bytes = Files.readAllBytes(file);
            byte[] binary = Arrays.copyOfRange(bytes, Math.min(HEADER_BYTES, bytes.length), bytes.length);
            return binary.length > 0 && Arrays.equals(bytes, 0, HEADER_BYTES, header(binary), 0, HEADER_BYTES)
                    ? Optional.of(binary)
                    : Optional.empty();
        } catch (IOException absent) {
            return Optional.empty();
        }
    }

    void write(byte[] binary) {
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            OutputFile.write(file, out -> {
                out.write(header(binary));
                out.write(binary);
            });
        } catch (IOException unwritable) {
            System.getLogger("dev.arak")
                    .log(System.Logger.Level.DEBUG, "cannot keep the built kernels: " + unwritable.getMessage());
        }
    }

    private static byte[] header(byte[] binary) {
        CRC32 checksum = new CRC32();
        checksum.update(binary);
        return ByteBuffer.allocate(HEADER_BYTES)
                .putInt(FORMAT)
                .putInt((int) checksum.getValue())
                .array();
    }
}
