package dev.arak.kernels.opencl;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import java.util.function.ToIntFunction;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;

/** Makes a device's objects, and releases them together, the latest first. */
final class Holdings implements AutoCloseable {
    static final AtomicInteger UNRELEASED = new AtomicInteger();

    private final ClProgram program;
    private final Calls calls;
    private final Deque<IntSupplier> releases = new ArrayDeque<>();

    Holdings(ClProgram program, Calls calls) {
        this.program = program;
        this.calls = calls;
    }

    @SuppressWarnings("deprecation") // OpenCL 1.2 has no other way to make a queue.
    cl_command_queue queue() {
        cl_command_queue queue = calls.create(
                "create a queue", status -> CL.clCreateCommandQueue(program.context, program.device.id, 0, status));
        own(() -> CL.clReleaseCommandQueue(queue));
        return queue;
    }

    cl_mem buffer(long flags, long bytes) {
        cl_mem buffer = calls.create(
                "allocate device memory",
                status -> CL.clCreateBuffer(
                        program.context,
                        CL.CL_MEM_READ_WRITE | flags,
                        Math.max(bytes, ClSession.LINE_BYTES),
                        null,
                        status));
        own(() -> CL.clReleaseMemObject(buffer));
        return buffer;
    }

    /** Host memory that the driver has pinned. Unlike an array, it does not hold up the collector while a transfer waits. */
    ByteBuffer pinned(int bytes, cl_command_queue queue) {
        cl_mem pinned = buffer(CL.CL_MEM_ALLOC_HOST_PTR, bytes);
        ByteBuffer mapped = calls.create(
                "map a staging buffer",
                status -> CL.clEnqueueMapBuffer(
                        queue, pinned, true, CL.CL_MAP_READ | CL.CL_MAP_WRITE, 0, bytes, 0, null, null, status));
        own(() -> CL.clEnqueueUnmapMemObject(queue, pinned, mapped, 0, null, null) | CL.clFinish(queue));
        return mapped.order(ByteOrder.nativeOrder());
    }

    cl_kernel kernel(String name) {
        cl_kernel kernel =
                calls.create("create the kernel " + name, status -> CL.clCreateKernel(program.program, name, status));
        own(() -> CL.clReleaseKernel(kernel));
        return kernel;
    }

    /** Puts a command into a queue, and holds its event. */
    cl_event event(String action, ToIntFunction<cl_event> command) {
        cl_event event = new cl_event();
        calls.check(action, () -> command.applyAsInt(event));
        own(() -> CL.clReleaseEvent(event));
        return event;
    }

    void own(IntSupplier release) {
        UNRELEASED.incrementAndGet();
        releases.push(release);
    }

    /** What a broken device will not release stays counted, and the rest is still tried. It may be used again afterwards. */
    @Override
    public void close() {
        while (!releases.isEmpty()) {
            try {
                Calls.PLAIN.check("release", releases.pop());
                UNRELEASED.decrementAndGet();
            } catch (OpenClException broken) {
                System.getLogger("dev.arak").log(System.Logger.Level.DEBUG, broken.getMessage());
            }
        }
    }
}
