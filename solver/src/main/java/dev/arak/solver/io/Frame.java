package dev.arak.solver.io;

import dev.arak.kernels.bytes.Decoder;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;

/**
 * A piece of a stored file: its length, a checksum, its contents, and a checksum again. The first checksum covers the
 * frame's index and length, so a reader trusts no damaged length and notices frames out of order. The second covers
 * those and the contents. An empty frame ends the file.
 */
final class Frame {
    /** Small enough to stay in the cache from the copy to the checksum. */
    static final int LONGEST = 1 << 18;

    private static final int HEAD = 2 * Integer.BYTES;

    private final byte[] bytes = new byte[HEAD + LONGEST + Integer.BYTES];
    private final ByteBuffer whole = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    private final CRC32C crc = new CRC32C();

    /** To be filled before {@link #write}, or emptied after {@link #read}. */
    final ByteBuffer contents = whole.slice(HEAD, LONGEST).order(ByteOrder.LITTLE_ENDIAN);

    /** Leaves the contents ready to be filled again. */
    void write(long index, OutputStream out) throws IOException {
        int length = contents.position();
        whole.putInt(0, length)
                .putInt(Integer.BYTES, headChecksum(index, length))
                .putInt(HEAD + length, fullChecksum(length));
        out.write(bytes, 0, HEAD + length + Integer.BYTES);
        contents.clear();
    }

    void read(long index, InputStream in) throws IOException {
        fill(in, 0, HEAD);
        int length = whole.getInt(0);
        Decoder.require(
                whole.getInt(Integer.BYTES) == headChecksum(index, length) && length >= 0 && length <= LONGEST,
                "a length does not match its checksum");
        fill(in, HEAD, length + Integer.BYTES);
        Decoder.require(
                whole.getInt(HEAD + length) == fullChecksum(length), "its contents do not match their checksum");
        contents.clear().limit(length);
    }

    /** Of the frame that was read last: the bytes that it took, and its second checksum. */
    int size() {
        return HEAD + contents.limit() + Integer.BYTES;
    }

    int checksum() {
        return whole.getInt(HEAD + contents.limit());
    }

    private void fill(InputStream in, int from, int length) throws IOException {
        if (in.readNBytes(bytes, from, length) < length) {
            throw Unreadable.cutShort();
        }
    }

    private int headChecksum(long index, int length) {
        crc.reset();
        crc.update(ByteBuffer.allocate(Long.BYTES + Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(index)
                .putInt(length)
                .flip());
        return (int) crc.getValue();
    }

    /** Goes on from the head's checksum. */
    private int fullChecksum(int length) {
        crc.update(bytes, HEAD, length);
        return (int) crc.getValue();
    }
}
