package dev.arak.kernels.bytes;

import java.util.function.Consumer;

/** Goes back to places in a file that a {@link Decoder} has been through. Thread-safe. */
public interface Rereader extends AutoCloseable {
    /**
     * Lends a decoder that stands at an earlier {@link Decoder#position()}.
     *
     * @throws java.io.UncheckedIOException if the file cannot be read, or is no longer what it was
     */
    void read(long position, Consumer<Decoder> reader);

    long bytesRead();

    @Override
    void close();
}
