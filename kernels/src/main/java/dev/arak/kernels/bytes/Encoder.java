package dev.arak.kernels.bytes;

import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Writes numbers through a buffer, in that buffer's byte order. No number is split between two fillings. */
public final class Encoder {
    private final ByteBuffer buffer;
    private final Consumer<ByteBuffer> drain;

    /** @param drain takes what the buffer holds, and leaves it ready to be filled again */
    public Encoder(ByteBuffer buffer, Consumer<ByteBuffer> drain) {
        this.buffer = buffer;
        this.drain = drain;
    }

    /** Writes from the position of a buffer that has room for everything, and leaves that position alone. */
    public static Encoder into(ByteBuffer buffer) {
        return new Encoder(buffer.slice().order(buffer.order()), full -> {
            throw new BufferOverflowException();
        });
    }

    private ByteBuffer room(int bytes) {
        if (buffer.remaining() < bytes) {
            drain.accept(buffer);
        }
        return buffer;
    }

    public void putInt(int value) {
        room(Integer.BYTES).putInt(value);
    }

    public void putLong(long value) {
        room(Long.BYTES).putLong(value);
    }

    public void putDouble(double value) {
        room(Double.BYTES).putDouble(value);
    }

    public void putBoolean(boolean value) {
        putInt(value ? 1 : 0);
    }

    /** By name, so that an enum may gain constants in any place. */
    public void putName(Enum<?> constant) {
        putArray(constant.name().chars().toArray());
    }

    /** Its length, and then its elements. */
    public void putArray(int[] values) {
        putInt(values.length);
        putInts(values, 0, values.length);
    }

    public void putArray(double[] values) {
        putInt(values.length);
        putDoubles(values, 0, values.length);
    }

    public void putInts(int[] values, int from, int length) {
        for (int count; length > 0; from += count, length -= count) {
            count = Math.min(length, room(Integer.BYTES).remaining() / Integer.BYTES);
            buffer.asIntBuffer().put(values, from, count);
            buffer.position(buffer.position() + count * Integer.BYTES);
        }
    }

    public void putFloats(float[] values, int from, int length) {
        for (int count; length > 0; from += count, length -= count) {
            count = Math.min(length, room(Float.BYTES).remaining() / Float.BYTES);
            buffer.asFloatBuffer().put(values, from, count);
            buffer.position(buffer.position() + count * Float.BYTES);
        }
    }

    public void putDoubles(double[] values, int from, int length) {
        for (int count; length > 0; from += count, length -= count) {
            count = Math.min(length, room(Double.BYTES).remaining() / Double.BYTES);
            buffer.asDoubleBuffer().put(values, from, count);
            buffer.position(buffer.position() + count * Double.BYTES);
        }
    }
}
