package dev.arak.kernels.bytes;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads what an {@link Encoder} wrote, and trusts none of it: whatever is amiss is a {@link MalformedException}. */
public final class Decoder {
    private static final int LONGEST_NAME = 64;

    /** Where the bytes come from. */
    public interface Source {
        /** The next filling of the encoder's buffer; the last one is not used again. */
        ByteBuffer next();

        /** Returns once it is credible that so many bytes will come, so that room may be made for them. */
        void await(long bytes);

        /** What names a place in the latest filling, for a source that can go back there. */
        default long position(int inFilling) {
            return -1;
        }

        /** The means to do so, if this is a file of at least so many bytes. */
        default Optional<Rereader> reopen(long bytes) {
            return Optional.empty();
        }
    }

    private final @Nullable Source source;
    private ByteBuffer buffer;

    public Decoder(Source source) {
        this.source = source;
        buffer = ByteBuffer.allocate(0);
    }

    /** Reads from the position of a buffer that holds everything, and leaves that position alone. */
    public Decoder(ByteBuffer whole) {
        source = null;
        buffer = whole.slice().order(whole.order());
    }

    public static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new MalformedException(otherwise);
        }
    }

    private ByteBuffer holding(int bytes) {
        if (!buffer.hasRemaining() && source != null) {
            buffer = source.next();
        }
        require(buffer.remaining() >= bytes, "it ends within a number");
        return buffer;
    }

    /** To be called before making room for so many bytes of the input. */
    public void expect(long bytes) {
        require(
                bytes >= 0 && (source != null || bytes <= buffer.remaining()),
                "it states a size that it does not have");
        if (source != null && bytes > buffer.remaining()) {
            source.await(bytes - buffer.remaining());
        }
    }

    /** The place of the next number, for {@link #reopen}. */
    public long position() {
        return source == null ? -1 : source.position(buffer.position());
    }

    /** As {@link Source#reopen}. */
    public Optional<Rereader> reopen(long bytes) {
        return source == null ? Optional.empty() : source.reopen(bytes);
    }

    /** Whether bytes that have come from the source are still unread. */
    public boolean hasUnread() {
        return buffer.hasRemaining();
    }

    /** A number from {@code least} to {@code most}. */
    public int getInt(int least, int most, String what) {
        int value = holding(Integer.BYTES).getInt();
        if (value < least || value > most) {
            throw new MalformedException(what + " is " + value + ", outside " + least + " to " + most);
        }
        return value;
    }

    public long getLong() {
        return holding(Long.BYTES).getLong();
    }

    public double getDouble() {
        return holding(Double.BYTES).getDouble();
    }

    public boolean getBoolean() {
        return getInt(0, 1, "a switch") == 1;
    }

    public <E extends Enum<E>> E getName(Class<E> type) {
        int[] letters = getInts(getInt(0, LONGEST_NAME, "the length of a name"));
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> Arrays.equals(constant.name().chars().toArray(), letters))
                .findFirst()
                .orElseThrow(() -> new MalformedException("it names an unknown " + type.getSimpleName()));
    }

    public int[] getIntArray() {
        return getInts(getInt(0, Integer.MAX_VALUE, "the length of an array"));
    }

    public int[] getIntArray(int length) {
        return getInts(getInt(length, length, "the length of an array"));
    }

    private int[] getInts(int length) {
        expect((long) length * Integer.BYTES);
        int[] values = new int[length];
        getInts(values, 0, length);
        return values;
    }

    public double[] getDoubleArray(int length) {
        expect((long) getInt(length, length, "the length of an array") * Double.BYTES);
        double[] values = new double[length];
        getDoubles(values, 0, length);
        return values;
    }

    public void getInts(int[] values, int from, int length) {
        for (int count; length > 0; from += count, length -= count) {
            count = Math.min(length, holding(Integer.BYTES).remaining() / Integer.BYTES);
            buffer.asIntBuffer().get(values, from, count);
            buffer.position(buffer.position() + count * Integer.BYTES);
        }
    }

    public void getFloats(float[] values, int from, int length) {
        for (int count; length > 0; from += count, length -= count) {
            count = Math.min(length, holding(Float.BYTES).remaining() / Float.BYTES);
            buffer.asFloatBuffer().get(values, from, count);
            buffer.position(buffer.position() + count * Float.BYTES);
        }
    }

    public void getDoubles(double[] values, int from, int length) {
        for (int count; length > 0; from += count, length -= count) {
            count = Math.min(length, holding(Double.BYTES).remaining() / Double.BYTES);
            buffer.asDoubleBuffer().get(values, from, count);
            buffer.position(buffer.position() + count * Double.BYTES);
        }
    }

    /** A permutation of the numbers from 0 to before the length. */
    public int[] getPermutation(int length) {
        int[] order = getIntArray(length);
        boolean[] seen = new boolean[length];
        for (int index : order) {
            require(index >= 0 && index < length && !seen[index], "an order is no permutation");
            seen[index] = true;
        }
        return order;
    }
}
