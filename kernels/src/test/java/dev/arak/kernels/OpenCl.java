package dev.arak.kernels;

import static org.junit.jupiter.api.Assumptions.abort;

import dev.arak.kernels.opencl.ClDevice;
import dev.arak.kernels.opencl.OpenClException;

/** The device that tests run on. */
public final class OpenCl {
    private OpenCl() {}

    /** Skips the test if there is none, unless the build requires one. */
    public static ClDevice device() {
        try {
            return ClDevice.all().get(Integer.getInteger("arak.opencl.index", 0));
        } catch (OpenClException absent) {
            if (Boolean.getBoolean("arak.opencl.required")) {
                throw absent;
            }
            return abort("no OpenCL test runs: " + absent.getMessage());
        }
    }
}
