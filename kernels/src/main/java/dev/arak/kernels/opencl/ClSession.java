package dev.arak.kernels.opencl;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One thread's hold on a device: its buffers, one queue for the kernels, and the {@link Gate}s. */
public final class ClSession implements AutoCloseable {
    public static final int LINE_BYTES = 64;

    /** Uploads take turns at this many gates. */
    public static final int ENTRANCES = 3;

    /** As an argument of a kernel: what the staging buffer has, up to its position. */
    public static final Object STAGED = new Object();

    public final ClProgram program;
    public final Traffic traffic;

    /** Pinned host memory, through which this thread's data passes. */
    public final ByteBuffer staging;

    private final Calls calls;
    private final Holdings holdings;
    private final List<Holdings> others = new ArrayList<>();
    private final Pointer compute;
    private final Gate[] entrances = new Gate[ENTRANCES];
    private final Map<String, Pointer> kernels = new HashMap<>();
    private int turn;

    /** Memory on the device. */
    public static final class Buffer {
        private final Pointer memory;

        private Buffer(Pointer memory) {
            this.memory = memory;
        }
    }

    /** Opens the queues.
     *
     * @param beforeCall runs ahead of every OpenCL call, so that tests can fail any one */
    public ClSession(ClProgram program, int stagingBytes, Traffic traffic, Runnable beforeCall) {
        this.program = program;
        this.traffic = traffic;
        calls = new Calls(beforeCall);
        holdings = new Holdings(program, calls);
        try {
            compute = holdings.queue();
            staging = holdings.pinned(stagingBytes, compute);
            Arrays.setAll(entrances, unused -> gate(stagingBytes, staging));
        } catch (Throwable failure) {
            holdings.close();
            throw failure;
        }
    }

    /** How many buffers, events, kernels and queues all sessions hold. */
    public static int unreleased() {
        return Holdings.UNRELEASED.get();
    }

    public static long bytes(int lines) {
        return (long) lines * LINE_BYTES;
    }

    public static int lines(long bytes) {
        return (int) Math.min(Integer.MAX_VALUE, (bytes + LINE_BYTES - 1) / LINE_BYTES);
    }

    private Holdings holdings() {
        Holdings more = new Holdings(program, calls);
        others.add(more);
        return more;
    }

    private Gate gate(int bytes, @Nullable ByteBuffer shared) {
        return new Gate(holdings, holdings(), calls, bytes, shared);
    }

    /** A gate for downloads, as large as the staging buffer. */
    public Gate exit() {
        return gate(staging.capacity(), null);
    }

    public Buffer buffer(long bytes) {
        return new Buffer(holdings.buffer(0, bytes));
    }

    /** Equal buffers, all or none. Drivers allocate at the first use, so each is used once. */
    public List<Buffer> buffers(int count, long bytes) {
        Holdings together = holdings();
        try {
            List<Buffer> made = new ArrayList<>();
            while (made.size() < count) {
                made.add(new Buffer(together.buffer(0, bytes)));
                clear(made.get(made.size() - 1), LINE_BYTES);
            }
            await();
            return made;
        } catch (OpenClException failure) {
            together.close();
            throw failure;
        }
    }

    public Buffer integers(int[] values) {
        Buffer buffer = buffer((long) Integer.BYTES * values.length);
        upload(values, 0, values.length, buffer);
        return buffer;
    }

    /** Sets a range of a buffer of integers to the same range of an array. */
    public void upload(int[] values, int from, int to, Buffer buffer) {
        for (int at = from, count; at < to; at += count) {
            count = Math.min(to - at, staging.capacity() / Integer.BYTES);
            staged(0).asIntBuffer().put(values, at, count);
            upload((long) count * Integer.BYTES, buffer, (long) at * Integer.BYTES);
        }
    }

    /** The staging buffer, positioned at a line. */
    public ByteBuffer staged(int line) {
        return staging.position(line * LINE_BYTES);
    }

    private Gate enter(long bytes) {
        turn = (turn + 1) % ENTRANCES;
        entrances[turn].write(bytes);
        traffic.bytesIn += bytes;
        return entrances[turn];
    }

    /** Sends the first bytes of the staging buffer, which is then free again. They arrive in their turn among the kernels. */
    public void upload(long bytes, Buffer to, long offset) {
        Gate gate = enter(bytes);
        copy(gate, gate.buffer, 0, to.memory, offset, bytes);
    }

    /** Has bytes copied to a gate, in their turn among the kernels. */
    public void sendOut(Buffer from, long offset, long bytes, Gate exit) {
        copy(exit, from.memory, offset, exit.buffer, 0, bytes);
        traffic.bytesOut += bytes;
    }

    private void copy(Gate gate, Pointer from, long fromOffset, Pointer to, long toOffset, long bytes) {
        gate.enqueueUse(
                "copy",
                event -> Cl.clEnqueueCopyBuffer(compute, from, to, fromOffset, toOffset, bytes, 0, null, event));
        calls.check("submit a copy", () -> Cl.clFlush(compute));
    }

    /** Waits for the kernels, and fetches bytes into the staging buffer. */
    public ByteBuffer download(Buffer from, long offset, long bytes) {
        calls.check(
                "download",
                () -> Cl.clEnqueueReadBuffer(
                        compute,
                        from.memory,
                        Cl.TRUE,
                        offset,
                        bytes,
                        Native.getDirectBufferPointer(staging),
                        0,
                        null,
                        null));
        traffic.bytesOut += bytes;
        return staged(0);
    }

    /** Zeroes the first bytes, which are whole lines. */
    public void clear(Buffer buffer, long bytes) {
        calls.check(
                "clear memory",
                () -> Cl.clEnqueueFillBuffer(
                        compute, buffer.memory, new int[4], 4L * Integer.BYTES, 0, bytes, 0, null, null));
    }

    /** The work-groups that give each of so many things an item. */
    public int groupsFor(int items) {
        return (items + program.tiling.items() - 1) / program.tiling.items();
    }

    /** Starts a kernel, whose arguments are buffers, integers, floats and at most once {@link #STAGED}. */
    public void launch(String name, int groups, List<?> arguments) {
        if (groups == 0) {
            return;
        }
        Pointer kernel = kernels.computeIfAbsent(name, holdings::kernel);
        Gate gate = arguments.contains(STAGED) ? enter(staging.position()) : null;
        for (int i = 0; i < arguments.size(); i++) {
            setArgument(
                    name,
                    kernel,
                    i,
                    gate != null && arguments.get(i).equals(STAGED) ? new Buffer(gate.buffer) : arguments.get(i));
        }
        long[] items = {program.tiling.items()};
        long[] all = {groups * items[0]};
        if (gate != null) {
            gate.enqueueUse(
                    "launch " + name,
                    event -> Cl.clEnqueueNDRangeKernel(compute, kernel, 1, null, all, items, 0, null, event));
        } else {
            calls.check(
                    "launch " + name,
                    () -> Cl.clEnqueueNDRangeKernel(compute, kernel, 1, null, all, items, 0, null, null));
        }
        calls.check("submit " + name, () -> Cl.clFlush(compute));
        traffic.launches++;
    }

    private void setArgument(String name, Pointer kernel, int index, Object argument) {
        ByteBuffer value = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.nativeOrder());
        if (argument instanceof Buffer buffer) {
            value.putLong(Pointer.nativeValue(buffer.memory));
        } else if (argument instanceof Float number) {
            value.putFloat(number);
        } else {
            value.putInt((Integer) argument);
        }
        calls.check(
                "set an argument of " + name, () -> Cl.clSetKernelArg(kernel, index, value.position(), value.array()));
    }

    /** Waits for all that was started. */
    public void await() {
        calls.check("finish", () -> Cl.clFinish(compute));
    }

    /** The time that some launches keep the device busy. */
    public double seconds(Runnable launches) {
        await();
        long start = System.nanoTime();
        launches.run();
        await();
        return (System.nanoTime() - start) / 1e9;
    }

    /** No other thread may still be at a gate. */
    @Override
    public void close() {
        try (Holdings waiting = new Holdings(program, calls)) {
            waiting.own(() -> Cl.clFinish(compute));
        }
        others.forEach(Holdings::close);
        holdings.close();
    }
}
