package dev.arak.mpi.messages;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a message.
 *
 * @param number its place among all that its sender has sent to its receiver
 * @param contents null if the receiver had no memory for them
 */
record Packet(
        Address address,
        long number,
        boolean isLast,
        @Nullable ByteBuffer contents) {
    static final ByteOrder ORDER = ByteOrder.LITTLE_ENDIAN;
    private static final int HEADER_BYTES = 32;
    static final int LONGEST_CONTENTS = Transport.LONGEST_PACKET - HEADER_BYTES;

    /** Its bytes on the transport, which are still to be {@linkplain #number(byte[], long) numbered}. */
    static byte[] encode(Address address, boolean isLast, ByteBuffer contents) {
        return ByteBuffer.allocate(HEADER_BYTES + contents.remaining())
                .order(ORDER)
                .putLong(0)
                .putLong(address.round())
                .putInt(address.sender())
                .putInt(isLast ? 1 : 0)
                .putLong(address.topic())
                .put(contents)
                .array();
    }

    static void number(byte[] encoded, long number) {
        ByteBuffer.wrap(encoded).order(ORDER).putLong(number);
    }

    /** @param onFullHeap makes room for the news that the contents are lost */
    static Packet decode(ByteBuffer bytes, Runnable onFullHeap) {
        long number = bytes.order(ORDER).getLong();
        long round = bytes.getLong();
        int sender = bytes.getInt();
        boolean isLast = bytes.getInt() != 0;
        Address address = new Address(round, sender, bytes.getLong());
        try {
            return new Packet(
                    address,
                    number,
                    isLast,
                    ByteBuffer.allocate(bytes.remaining())
                            .order(ORDER)
                            .put(bytes)
                            .flip());
        } catch (OutOfMemoryError full) {
            onFullHeap.run();
            return new Packet(address, number, isLast, null);
        }
    }
}
