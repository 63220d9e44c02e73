package dev.arak.solver.io;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.MalformedException;
import dev.arak.kernels.bytes.Rereader;
import dev.arak.scheduler.Runner;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Reads a stored file and not a byte beyond it. No byte is given out before its checksum has been verified. */
final class FrameInput implements Decoder.Source {
    /** Room is made for at most this many times the bytes that have arrived, so a forged size gets next to nothing. */
    private static final int CREDIT = 8;

    private final InputStream in;
    private final Frame frame = new Frame();

    /** Copies of the contents of frames that were read early, to earn credit. */
    private final Queue<ByteBuffer> ahead = new ArrayDeque<>();

    private final @Nullable Path file;
    private final List<FrameIndex.Entry> entries = new ArrayList<>();
    private long offset = StoredHeader.BYTES;
    private long framesGiven;
    private long arrived;
    private long given;

    private FrameInput(InputStream in, @Nullable Path file) {
        this.in = in;
        this.file = file;
    }

    /**
     * Gives the contents to a reader, with the version of their format.
     *
     * @param file has the same bytes as the stream, unless it is packed
     * @throws Unreadable if anything is amiss with the bytes
     */
    static <T> T read(
            InputStream in, @Nullable Path file, StoredHeader header, BiFunction<Decoder, Integer, T> contents)
            throws IOException {
        int version = header.expect(in);
        FrameInput input = new FrameInput(in, file);
        Decoder decoder = new Decoder(input);
        try {
            T read = contents.apply(decoder, version);
            Decoder.require(
                    !decoder.hasUnread()
                            && input.ahead.isEmpty()
                            && !input.arrive(input.frame).hasRemaining(),
                    "it goes on after its end");
            return read;
        } catch (MalformedException malformed) {
            throw Unreadable.damaged(malformed.getMessage());
        } catch (StreamFault fault) {
            throw fault.cause;
        }
    }

    @Override
    public ByteBuffer next() {
        ByteBuffer next = ahead.isEmpty() ? arriveFull(frame) : ahead.remove();
        given += next.remaining();
        framesGiven++;
        return next;
    }

    @Override
    public long position(int inFilling) {
        return FrameIndex.position(framesGiven - 1, inFilling);
    }

    @Override
    public Optional<Rereader> reopen(long bytes) {
        if (file == null || !file.getFileSystem().equals(FileSystems.getDefault()) || !Files.isRegularFile(file)) {
            return Optional.empty();
        }
        try (InputStream raw = Files.newInputStream(file)) {
            return Files.size(file) >= bytes && StoredHeader.begins(raw)
                    ? Optional.of(new FrameIndex(file, entries))
                    : Optional.empty();
        } catch (IOException failure) {
            throw new StreamFault(failure);
        }
    }

    /** The decoder is still reading the usual frame, so these go through another. */
    @Override
    public void await(long bytes) {
        for (Frame early = null; arrived < (given + bytes) / CREDIT; ) {
            early = early != null ? early : new Frame();
            ByteBuffer contents = arriveFull(early);
            ahead.add(ByteBuffer.allocate(contents.remaining())
                    .order(contents.order())
                    .put(contents)
                    .flip());
        }
    }

    private ByteBuffer arriveFull(Frame into) {
        ByteBuffer contents = arrive(into);
        Decoder.require(contents.hasRemaining(), "it states a size that it does not have");
        return contents;
    }

    private ByteBuffer arrive(Frame into) {
        Runner.checkCancelled();
        try {
            into.read(entries.size(), in);
        } catch (IOException failure) {
            throw new StreamFault(failure);
        }
        entries.add(new FrameIndex.Entry(offset, into.checksum()));
        offset += into.size();
        arrived += into.contents.remaining();
        return into.contents;
    }
}
