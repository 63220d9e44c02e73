package dev.arak.kernels.opencl;

import java.nio.ByteBuffer;
import java.util.function.ToIntFunction;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jocl.cl_mem;
import org.jspecify.annotations.Nullable;

/**
 * A buffer on the device through which data comes or leaves, on a queue of its own, while kernels run. OpenCL lets no
 * two queues use one buffer at once, so the kernels' queue copies between a gate and the memory that they work on.
 * Transfers block, since JOCL holds a thread for each one that does not.
 */
public final class Gate {
    final cl_mem buffer;
    final ByteBuffer staging;

    /** Holds the event of the kernels' queue's latest use of the buffer. */
    final Holdings use;

    private final cl_command_queue queue;
    private final Calls calls;
    private @Nullable cl_event used;

    /** @param shared the host's side of the gate, if it is not to have its own */
    Gate(Holdings holdings, Holdings use, Calls calls, int bytes, @Nullable ByteBuffer shared) {
        this.use = use;
        this.calls = calls;
        queue = holdings.queue();
        buffer = holdings.buffer(0, bytes);
        staging = shared != null ? shared : holdings.pinned(bytes, queue);
    }

    void enqueueUse(String action, ToIntFunction<cl_event> command) {
        used = use.event(action, command);
    }

    private void awaitUse() {
        cl_event event = used;
        used = null;
        if (event != null) {
            calls.check("wait for the device", () -> CL.clWaitForEvents(1, new cl_event[] {event}));
            use.close();
        }
    }

    /** Sends the first bytes of the host's side, which is then free again. */
    void write(long bytes) {
        awaitUse();
        calls.check(
                "upload",
                () -> CL.clEnqueueWriteBuffer(queue, buffer, true, 0, bytes, Pointer.to(staging), 0, null, null));
        calls.check("finish an upload", () -> CL.clFinish(queue));
    }

    /** Waits for what {@link ClSession#sendOut} has sent here. Any one thread may do so. */
    public ByteBuffer read(long bytes) {
        awaitUse();
        calls.check(
                "download",
                () -> CL.clEnqueueReadBuffer(queue, buffer, true, 0, bytes, Pointer.to(staging), 0, null, null));
        return staging.position(0);
    }
}
