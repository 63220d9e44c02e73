package dev.arak.solver.io;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.MalformedException;
import dev.arak.kernels.bytes.Rereader;
import dev.arak.solver.machine.Log;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** Reads the frames of a stored file again, in any order. Each must still have the checksum that it had at first. */
final class FrameIndex implements Rereader {
    /** A frame's place in the file, and its second checksum. */
    record Entry(long offset, int checksum) {}

    private final Path path;
    private final List<Entry> entries;

    /** Unlike a channel, it is not closed by an interrupt of one of the threads that share it. */
    private final FileInputStream in;

    private final RandomAccessFile file;
    private final List<Cursor> idle = new ArrayList<>();
    private long bytesRead;

    /** @param entries may go on growing until the first call of {@link #read} */
    FrameIndex(Path path, List<Entry> entries) throws IOException {
        this.path = path;
        this.entries = entries;
        file = new RandomAccessFile(path.toFile(), "r");
        in = new FileInputStream(file.getFD());
    }

    static long position(long frame, int inFrame) {
        return frame << Integer.SIZE | inFrame;
    }

    @Override
    public void read(long position, Consumer<Decoder> reader) {
        Cursor cursor = borrow((int) (position >> Integer.SIZE));
        cursor.wanted = (int) (position >> Integer.SIZE);
        cursor.skipped = (int) position;
        try {
            reader.accept(new Decoder(cursor));
        } catch (MalformedException | Unreadable changed) {
            throw failed(new IOException("it has changed since it was loaded", changed));
        }
        synchronized (idle) {
            idle.add(cursor);
        }
    }

    /** Neighbouring panels share a frame, so a cursor that has it already comes first. */
    private Cursor borrow(int frame) {
        synchronized (idle) {
            Cursor best = idle.stream()
                    .min(Comparator.comparingInt(cursor -> Math.abs(cursor.held - frame)))
                    .orElseGet(Cursor::new);
            idle.remove(best);
            return best;
        }
    }

    private final class Cursor implements Decoder.Source {
        private final Frame frame = new Frame();
        private int held = -1;
        private int wanted;
        private int skipped;

        @Override
        public ByteBuffer next() {
            if (held != wanted) {
                load(frame, wanted);
                held = wanted;
            }
            ByteBuffer contents = frame.contents.position(skipped);
            wanted++;
            skipped = 0;
            return contents.hasRemaining() ? contents : next();
        }

        @Override
        public void await(long bytes) {}
    }

    private synchronized void load(Frame frame, int index) {
        try {
            file.seek(entries.get(index).offset());
            frame.read(index, in);
        } catch (IOException failure) {
            throw failed(failure);
        }
        Decoder.require(frame.checksum() == entries.get(index).checksum(), "it has other contents");
        bytesRead += frame.size();
    }

    private UncheckedIOException failed(IOException failure) {
        return new UncheckedIOException(path + ": " + failure.getMessage(), failure);
    }

    @Override
    public synchronized long bytesRead() {
        return bytesRead;
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException ofNoUse) {
            Log.debug("cannot close %s: %s", path, ofNoUse);
        }
    }
}
