package dev.arak.kernels.offload;

import dev.arak.kernels.opencl.ClDevice;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * What a factorization may take of a device, and of the host to feed it.
 *
 * @param threads those that may copy results into the heap at once
 * @param executor lends those, unless they are Arak's own
 * @param skippedBytes for tests, which reach far offsets without filling what lies before them
 * @param beforeCall runs ahead of every OpenCL call, so that tests can fail any one
 */
public record Allowance(
        long memoryBytes,
        long largestBufferBytes,
        int threads,
        @Nullable Executor executor,
        long skippedBytes,
        Runnable beforeCall) {
    /** The driver needs some of the device's memory too. */
    private static final double USABLE_SHARE = 0.8;

    public static Allowance of(
            ClDevice device, long memoryLimit, int threads, @Nullable Executor executor, Runnable beforeCall) {
        return new Allowance(
                Math.min(memoryLimit, (long) (USABLE_SHARE * device.memoryBytes)),
                device.largestBufferBytes,
                threads,
                executor,
                0,
                beforeCall);
    }

    public static Allowance all(ClDevice device) {
        return of(device, Long.MAX_VALUE, 1, null, () -> {});
    }
}
