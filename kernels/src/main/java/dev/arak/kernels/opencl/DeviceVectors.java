package dev.arak.kernels.opencl;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Real vectors on a device, on which calibration times the bus and the operations around the factorization. */
public final class DeviceVectors implements AutoCloseable {
    /** The vectors, each with room for the given length. */
    public static final int X = 0;

    public static final int Y = 1;
    public static final int VALUES = 2;

    private static final int PARTIALS = 3;
    private static final int MOST_PARTIALS = 256;

    private final ClSession session;
    private final ClSession.Buffer pool;
    public final int realBytes;
    private final int lines;

    public DeviceVectors(ClProgram program, int longest) {
        realBytes = program.type.single() ? Float.BYTES : Double.BYTES;
        lines = ClSession.lines((long) Math.max(longest, MOST_PARTIALS) * realBytes);
        session = new ClSession(program, (int) ClSession.bytes(lines), new Traffic(), () -> {});
        try {
            pool = session.buffer(ClSession.bytes((PARTIALS + 1) * lines));
        } catch (OpenClException failure) {
            session.close();
            throw failure;
        }
    }

    public void upload(int vector, double[] values) {
        if (realBytes == Float.BYTES) {
            session.staged(0);
            Arrays.stream(values).forEach(value -> session.staging.putFloat((float) value));
        } else {
            session.staged(0).asDoubleBuffer().put(values);
        }
        session.upload((long) values.length * realBytes, pool, ClSession.bytes(vector * lines));
        session.await();
    }

    public double[] download(int vector, int length) {
        session.download(pool, ClSession.bytes(vector * lines), (long) length * realBytes);
        double[] values = new double[length];
        if (realBytes == Float.BYTES) {
            Arrays.setAll(values, i -> session.staging.getFloat(i * Float.BYTES));
        } else {
            session.staged(0).asDoubleBuffer().get(values);
        }
        return values;
    }

    /** y += 2·x */
    public void update(int length) {
        run("add_multiple", session.groupsFor(length), length);
    }

    /** The largest magnitude in x. */
    public double norm(int length) {
        return Arrays.stream(reduce(length, 1)).max().orElse(0);
    }

    public double dot(int length) {
        return Arrays.stream(reduce(length, 0)).sum();
    }

    private double[] reduce(int length, int largest) {
        int groups = Math.min(MOST_PARTIALS, session.groupsFor(length));
        run("reduce", groups, length, PARTIALS * lines, largest);
        return download(PARTIALS, groups);
    }

    /** Uploads an order, and returns the operation y(i) = x(order(i)). */
    public Runnable permutation(int[] order) {
        ClSession.Buffer indices = session.integers(order);
        return () -> run("permute", session.groupsFor(order.length), order.length, indices);
    }

    /** Uploads a pattern by rows, and returns the operation y = A·x with the entries in {@link #VALUES}. */
    public Runnable product(int[] rowStarts, int[] columns) {
        ClSession.Buffer pattern = session.integers(
                IntStream.concat(IntStream.of(rowStarts), IntStream.of(columns)).toArray());
        return () -> run(
                "sparse_product",
                session.groupsFor(rowStarts.length - 1),
                rowStarts.length - 1,
                pattern,
                VALUES * lines);
    }

    private void run(String kernel, int groups, int length, Object... more) {
        Object[] arguments = Arrays.copyOf(new Object[] {pool, length, X * lines, Y * lines}, 4 + more.length);
        System.arraycopy(more, 0, arguments, 4, more.length);
        session.launch(kernel, groups, List.of(arguments));
        session.await();
    }

    @Override
    public void close() {
        session.close();
    }
}
