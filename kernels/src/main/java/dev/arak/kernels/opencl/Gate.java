package dev.arak.kernels.opencl;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A buffer on the device through which data comes or leaves, on a queue of its own, while kernels run. OpenCL lets no
 * two queues use one buffer at once, so the kernels' queue copies between a gate and the memory that they work on.
 * Transfers block.
 */
public final class Gate {
    final Pointer buffer;
    final ByteBuffer staging;

    /** Holds the event of the kernels' queue's latest use of the buffer. */
    final Holdings use;

    private final Pointer queue;
    private final Calls calls;
    private @Nullable Pointer used;

    /** @param shared the host's side of the gate, if it is not to have its own */
    Gate(Holdings holdings, Holdings use, Calls calls, int bytes, @Nullable ByteBuffer shared) {
        this.use = use;
        this.calls = calls;
        queue = holdings.queue();
        buffer = holdings.buffer(0, bytes);
        staging = shared != null ? shared : holdings.pinned(bytes, queue);
    }

    void enqueueUse(String action, ToIntFunction<long[]> command) {
        used = use.event(action, command);
    }

    private void awaitUse() {
        Pointer event = used;
        used = null;
        if (event != null) {
            calls.check("wait for the device", () -> Cl.clWaitForEvents(1, Cl.listOf(event)));
            use.close();
        }
    }

    /** Sends the first bytes of the host's side, which is then free again. */
    void write(long bytes) {
        awaitUse();
        calls.check(
                "upload",
                () -> Cl.clEnqueueWriteBuffer(
                        queue, buffer, Cl.TRUE, 0, bytes, Native.getDirectBufferPointer(staging), 0, null, null));
        calls.check("finish an upload", () -> Cl.clFinish(queue));
    }

    /** Waits for what {@link ClSession#sendOut} has sent here. Any one thread may do so. */
    public ByteBuffer read(long bytes) {
        awaitUse();
        calls.check(
                "download",
                () -> Cl.clEnqueueReadBuffer(
                        queue, buffer, Cl.TRUE, 0, bytes, Native.getDirectBufferPointer(staging), 0, null, null));
        return staging.position(0);
    }
}
