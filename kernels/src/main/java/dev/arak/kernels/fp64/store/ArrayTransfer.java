package dev.arak.kernels.fp64.store;

import dev.arak.kernels.disk.ScratchFile;

/** Moves part of an array to and from a scratch file. */
public final class ArrayTransfer {
    private ArrayTransfer() {}

    /** Returns the checksum that {@link #read} needs. */
    public static int write(ScratchFile file, long position, double[] array, int offset, int length) {
        return file.write(
                position,
                (long) length * Double.BYTES,
                (buffer, at) -> buffer.asDoubleBuffer()
                        .put(array, offset + (int) (at / Double.BYTES), buffer.remaining() / Double.BYTES));
    }

    public static void read(ScratchFile file, long position, int checksum, double[] array, int offset, int length) {
        file.read(
                position,
                (long) length * Double.BYTES,
                checksum,
                (buffer, at) -> buffer.asDoubleBuffer()
                        .get(array, offset + (int) (at / Double.BYTES), buffer.remaining() / Double.BYTES));
    }
}
