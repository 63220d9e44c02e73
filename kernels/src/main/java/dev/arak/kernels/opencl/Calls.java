package dev.arak.kernels.opencl;

import java.util.function.Function;
import java.util.function.IntSupplier;
import org.jocl.CL;
import org.jocl.CLException;

/** Checks the outcome of OpenCL calls. JOCL could throw by itself, but that switch belongs to the whole JVM. */
final class Calls {
    static final Calls PLAIN = new Calls(() -> {});

    private final Runnable before;

    /** @param before runs ahead of every call, so that tests can fail any one */
    Calls(Runnable before) {
        this.before = before;
    }

    void check(String action, IntSupplier call) {
        before.run();
        int status;
        try {
            status = call.getAsInt();
        } catch (CLException thrown) {
            status = thrown.getStatus();
        }
        if (status != CL.CL_SUCCESS) {
            throw new OpenClException(
                    "cannot " + action + ": " + CL.stringFor_errorCode(status),
                    status == CL.CL_MEM_OBJECT_ALLOCATION_FAILURE
                            || status == CL.CL_OUT_OF_RESOURCES
                            || status == CL.CL_INVALID_BUFFER_SIZE);
        }
    }

    /** For a call that returns an object, and its status in an array. */
    <T> T create(String action, Function<int[], T> call) {
        Object[] created = new Object[1];
        check(action, () -> {
            int[] status = new int[1];
            created[0] = call.apply(status);
            return status[0];
        });
        @SuppressWarnings("unchecked")
        T result = (T) created[0];
        return result;
    }
}
