package dev.arak.kernels.opencl;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jspecify.annotations.Nullable;

/**
 * One thread's hold on a device: a pool of memory, counted in lines of 64 bytes, and the queues and kernels to work on
 * it. An upload goes through one of two landing buffers on a queue of its own, so it runs while kernels do; the copy
 * from there into the pool takes its turn among the kernels. Transfers block, since JOCL holds a thread for each one
 * that does not.
 */
public final class ClSession implements AutoCloseable {
    static final int LINE_BYTES = 64;

    private static final AtomicInteger UNRELEASED = new AtomicInteger();

    final ClProgram program;
    final cl_mem pool;

    /** Host memory that the driver has pinned, through which all data passes. */
    final ByteBuffer staging;

    private final Calls calls;
    private final cl_command_queue compute;
    private final cl_command_queue transfer;
    private final Landing[] landings;
    private final Map<String, cl_kernel> kernels = new HashMap<>();
    private final Deque<IntSupplier> releases = new ArrayDeque<>();

    /** Those of the buffers that last until {@link #finish()}. */
    private final Deque<IntSupplier> temporaries = new ArrayDeque<>();

    private int uploads;

    private final class Landing {
        final cl_mem buffer = buffer(CL.CL_MEM_READ_WRITE, staging.capacity(), null, releases);

        /** The copy that last emptied it. */
        @Nullable
        cl_event emptied;

        void releaseEvent() {
            cl_event event = emptied;
            emptied = null;
            if (event != null) {
                release(() -> CL.clReleaseEvent(event));
            }
        }
    }

    @SuppressWarnings("deprecation") // OpenCL 1.2 has no other way to make a queue.
    ClSession(ClProgram program, int poolLines, int stagingLines, Calls calls) {
        this.program = program;
        this.calls = calls;
        try {
            cl_command_queue[] queues = new cl_command_queue[2];
            for (int i = 0; i < queues.length; i++) {
                cl_command_queue queue = calls.create(
                        "create a queue",
                        status -> CL.clCreateCommandQueue(program.context, program.device.id, 0, status));
                own(releases, () -> CL.clReleaseCommandQueue(queue));
                queues[i] = queue;
            }
            compute = queues[0];
            transfer = queues[1];
            pool = buffer(CL.CL_MEM_READ_WRITE, bytes(poolLines), null, releases);
            staging = mapStaging(bytes(stagingLines), queues[1]);
            landings = new Landing[] {new Landing(), new Landing()};
        } catch (RuntimeException | Error failure) {
            releaseAll(releases);
            throw failure;
        }
    }

    /** How many buffers, events, kernels and queues all sessions hold. */
    public static int unreleased() {
        return UNRELEASED.get();
    }

    static long bytes(int lines) {
        return (long) lines * LINE_BYTES;
    }

    static int lines(long bytes) {
        return (int) Math.min(Integer.MAX_VALUE, (bytes + LINE_BYTES - 1) / LINE_BYTES);
    }

    private ByteBuffer mapStaging(long bytes, cl_command_queue queue) {
        cl_mem pinned = buffer(CL.CL_MEM_READ_WRITE | CL.CL_MEM_ALLOC_HOST_PTR, bytes, null, releases);
        ByteBuffer mapped = calls.create(
                "map a staging buffer",
                status -> CL.clEnqueueMapBuffer(
                        queue, pinned, true, CL.CL_MAP_READ | CL.CL_MAP_WRITE, 0, bytes, 0, null, null, status));
        own(releases, () -> CL.clEnqueueUnmapMemObject(queue, pinned, mapped, 0, null, null) | CL.clFinish(queue));
        return mapped.order(ByteOrder.nativeOrder());
    }

    private cl_mem buffer(long flags, long bytes, @Nullable Pointer contents, Deque<IntSupplier> owner) {
        cl_mem buffer = calls.create(
                "allocate device memory", status -> CL.clCreateBuffer(program.context, flags, bytes, contents, status));
        own(owner, () -> CL.clReleaseMemObject(buffer));
        return buffer;
    }

    /** A buffer of integers that lasts until {@link #finish()}, or if {@code lasting} as long as the session. */
    cl_mem integers(int[] values, boolean lasting) {
        int[] contents = values.length > 0 ? values : new int[1];
        return buffer(
                CL.CL_MEM_READ_WRITE | CL.CL_MEM_COPY_HOST_PTR,
                (long) Integer.BYTES * contents.length,
                Pointer.to(contents),
                lasting ? releases : temporaries);
    }

    /** The staging buffer, positioned at a line. */
    ByteBuffer staged(int line) {
        return staging.position(line * LINE_BYTES);
    }

    /** Sends the first lines of the staging buffer, which is then free again. */
    void upload(int lines, int toLine) {
        Landing landing = landings[uploads++ % landings.length];
        cl_event previous = landing.emptied;
        if (previous != null) {
            calls.check("wait for a copy", () -> CL.clWaitForEvents(1, new cl_event[] {previous}));
            landing.releaseEvent();
        }
        calls.check(
                "upload",
                () -> CL.clEnqueueWriteBuffer(
                        transfer, landing.buffer, true, 0, bytes(lines), Pointer.to(staged(0)), 0, null, null));
        calls.check("finish an upload", () -> CL.clFinish(transfer));
        cl_event copied = new cl_event();
        calls.check(
                "copy",
                () -> CL.clEnqueueCopyBuffer(
                        compute, landing.buffer, pool, 0, bytes(toLine), bytes(lines), 0, null, copied));
        UNRELEASED.incrementAndGet();
        landing.emptied = copied;
        calls.check("submit a copy", () -> CL.clFlush(compute));
    }

    /** Waits for the kernels, and fetches lines of the pool into the staging buffer. */
    void download(int fromLine, int lines) {
        calls.check(
                "download",
                () -> CL.clEnqueueReadBuffer(
                        compute, pool, true, bytes(fromLine), bytes(lines), Pointer.to(staged(0)), 0, null, null));
    }

    /** Waits for the kernels, and fetches a buffer of integers. */
    void download(cl_mem buffer, int[] values) {
        calls.check(
                "download",
                () -> CL.clEnqueueReadBuffer(
                        compute,
                        buffer,
                        true,
                        0,
                        (long) Integer.BYTES * values.length,
                        Pointer.to(values),
                        0,
                        null,
                        null));
    }

    void clear(int line, int lines) {
        calls.check(
                "clear memory",
                () -> CL.clEnqueueFillBuffer(
                        compute,
                        pool,
                        Pointer.to(new int[4]),
                        4L * Integer.BYTES,
                        bytes(line),
                        bytes(lines),
                        0,
                        null,
                        null));
    }

    /** The work-groups that give each of so many things an item. */
    int groupsFor(int items) {
        return (items + program.tiling.items() - 1) / program.tiling.items();
    }

    /** Starts a kernel, whose arguments are buffers, integers and floats. */
    void launch(String name, int groups, Object... arguments) {
        if (groups == 0) {
            return;
        }
        cl_kernel kernel = kernels.computeIfAbsent(name, this::createKernel);
        for (int i = 0; i < arguments.length; i++) {
            int index = i;
            Object argument = arguments[i];
            calls.check(
                    "set an argument of " + name,
                    () -> argument instanceof cl_mem buffer
                            ? CL.clSetKernelArg(kernel, index, Sizeof.cl_mem, Pointer.to(buffer))
                            : CL.clSetKernelArg(
                                    kernel,
                                    index,
                                    Sizeof.cl_int,
                                    argument instanceof Float value
                                            ? Pointer.to(new float[] {value})
                                            : Pointer.to(new int[] {(Integer) argument})));
        }
        long items = program.tiling.items();
        calls.check(
                "launch " + name,
                () -> CL.clEnqueueNDRangeKernel(
                        compute, kernel, 1, null, new long[] {groups * items}, new long[] {items}, 0, null, null));
        calls.check("submit " + name, () -> CL.clFlush(compute));
    }

    private cl_kernel createKernel(String name) {
        cl_kernel kernel =
                calls.create("create the kernel " + name, status -> CL.clCreateKernel(program.program, name, status));
        own(releases, () -> CL.clReleaseKernel(kernel));
        return kernel;
    }

    /** Waits for all that was started. */
    void await() {
        calls.check("finish", () -> CL.clFinish(compute));
    }

    /** Waits, and releases the temporary buffers. */
    void finish() {
        await();
        releaseAll(temporaries);
    }

    @Override
    public void close() {
        own(temporaries, () -> CL.clFinish(compute));
        releaseAll(temporaries);
        for (Landing landing : landings) {
            landing.releaseEvent();
        }
        releaseAll(releases);
    }

    private static void own(Deque<IntSupplier> owner, IntSupplier release) {
        UNRELEASED.incrementAndGet();
        owner.push(release);
    }

    private static void releaseAll(Deque<IntSupplier> owner) {
        while (!owner.isEmpty()) {
            release(owner.pop());
        }
    }

    /** What a broken device will not release stays counted, and the rest is still tried. */
    private static void release(IntSupplier call) {
        try {
            Calls.PLAIN.check("release", call);
            UNRELEASED.decrementAndGet();
        } catch (OpenClException broken) {
            System.getLogger("dev.arak").log(System.Logger.Level.DEBUG, broken.getMessage());
        }
    }
}
