package dev.arak.solver.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** The first bytes of a stored file. Their layout is the same in every version, so that any release can name a later one. */
public enum StoredHeader {
    ANALYSIS(1, "an analysis"),
    FACTOR(2, "a factor");

    static final int VERSION = Sections.VERSION;

    /** As in PNG: a transfer as text would change the first byte or the line end. */
    private static final byte[] MAGIC = {(byte) 0x89, 'A', 'R', 'A', 'K', '\r', '\n', 0x1a};

    private static final int CHECKED_BYTES = 16;
    static final int BYTES = CHECKED_BYTES + Integer.BYTES;

    private final int code;
    private final String contents;

    StoredHeader(int code, String contents) {
        this.code = code;
        this.contents = contents;
    }

    /** Whether the next bytes, which are consumed, are the magic number or all of it that is there. */
    public static boolean begins(InputStream in) throws IOException {
        return hasMagic(in.readNBytes(MAGIC.length));
    }

    /** The same for a stream that can be reset, and which is. */
    public static boolean peek(InputStream in) throws IOException {
        in.mark(MAGIC.length);
        boolean stored = begins(in);
        in.reset();
        return stored;
    }

    private static boolean hasMagic(byte[] start) {
        int length = Math.min(start.length, MAGIC.length);
        return length > 0 && Arrays.equals(start, 0, length, MAGIC, 0, length);
    }

    void write(OutputStream out) throws IOException {
        ByteBuffer header = ByteBuffer.allocate(BYTES).order(ByteOrder.LITTLE_ENDIAN);
        byte[] bytes = header.put(MAGIC).putInt(VERSION).putInt(code).array();
        out.write(header.putInt(checksum(bytes)).array());
    }

    /** Reads a header, refuses any but this one, and returns its version. */
    int expect(InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(BYTES);
        if (!hasMagic(bytes)) {
            throw new Unreadable(
                    bytes.length == 0
                            ? "it is empty"
                            : "it is not " + contents + " that Arak has stored, or its first bytes are damaged");
        }
        if (bytes.length < BYTES) {
            throw Unreadable.cutShort();
        }
        ByteBuffer header =
                ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).position(MAGIC.length);
        int version = header.getInt();
        int kind = header.getInt();
        if (header.getInt() != checksum(bytes) || version < 1) {
            throw Unreadable.damaged("its header does not match its checksum");
        }
        if (version > VERSION) {
            throw new Unreadable("it is from a later version of Arak: its format is " + version
                    + ", and this release reads up to " + VERSION);
        }
        StoredHeader found = Arrays.stream(values())
                .filter(known -> known.code == kind)
                .findAny()
                .orElseThrow(() -> Unreadable.damaged("its header names unknown contents"));
        if (found != this) {
            throw new Unreadable("it holds " + found.contents + ", not " + contents);
        }
        return version;
    }

    private static int checksum(byte[] header) {
        CRC32C crc = new CRC32C();
        crc.update(header, 0, CHECKED_BYTES);
        return (int) crc.getValue();
    }
}
