package dev.arak.kernels.opencl;

import static dev.arak.kernels.opencl.Calls.PLAIN;

import dev.arak.kernels.signals.SignalGuard;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.Pointer;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;
import org.jspecify.annotations.Nullable;

/** An OpenCL device, and the limits that it reports. */
public final class ClDevice {
    private static @Nullable List<ClDevice> found;
    private static @Nullable String absence;

    public final String name;
    public final String driver;
    public final boolean isCpu;
    public final boolean hasDoubles;
    public final long memoryBytes;

    final cl_platform_id platform;
    final cl_device_id id;
    public final long largestBufferBytes;
    final long localBytes;
    final long largestGroup;

    private ClDevice(cl_platform_id platform, cl_device_id id) {
        this.platform = platform;
        this.id = id;
        name = text(CL.CL_DEVICE_NAME);
        driver = text(CL.CL_DEVICE_VERSION) + ", driver " + text(CL.CL_DRIVER_VERSION);
        long type = number(CL.CL_DEVICE_TYPE);
        isCpu = (type & CL.CL_DEVICE_TYPE_CPU) != 0;
        hasDoubles = text(CL.CL_DEVICE_EXTENSIONS).contains("cl_khr_fp64");
        memoryBytes = number(CL.CL_DEVICE_GLOBAL_MEM_SIZE);
        largestBufferBytes = number(CL.CL_DEVICE_MAX_MEM_ALLOC_SIZE);
        localBytes = number(CL.CL_DEVICE_LOCAL_MEM_SIZE);
        largestGroup = Math.min(number(CL.CL_DEVICE_MAX_WORK_GROUP_SIZE), number(CL.CL_DEVICE_MAX_WORK_ITEM_SIZES));
    }

    /**
     * The devices of all platforms. The first call loads OpenCL.
     *
     * @throws OpenClException if there is none
     */
    public static synchronized List<ClDevice> all() {
        if (found == null && absence == null) {
            try {
                found = SignalGuard.around(ClDevice::enumerate);
            } catch (OpenClException | CLException failure) {
                absence = failure.getMessage();
            } catch (LinkageError unlinked) {
                absence = explain(unlinked);
            }
        }
        if (found == null) {
            throw new OpenClException(String.valueOf(absence));
        }
        return found;
    }

    /** JOCL says "Implementation library could not be loaded" if it has found its own library but not OpenCL's. */
    static String explain(LinkageError failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String message = String.valueOf(cause.getMessage());
        return message.contains("Implementation library could not be loaded") || message.contains("libOpenCL")
                ? "the OpenCL loader (libOpenCL) cannot be loaded; install it and the device's driver"
                : "the bindings to OpenCL (JOCL and JNA) cannot be loaded: "
                        + cause.getClass().getSimpleName() + ": "
                        + message.lines().findFirst().orElse("");
    }

    private static List<ClDevice> enumerate() {
        int[] count = new int[1];
        if (CL.clGetPlatformIDs(0, null, count) != CL.CL_SUCCESS || count[0] == 0) {
            throw new OpenClException("no OpenCL driver is installed");
        }
        cl_platform_id[] platforms = new cl_platform_id[count[0]];
        PLAIN.check("list the platforms", () -> CL.clGetPlatformIDs(platforms.length, platforms, null));
        List<ClDevice> devices = new ArrayList<>();
        for (cl_platform_id platform : platforms) {
            if (CL.clGetDeviceIDs(platform, CL.CL_DEVICE_TYPE_ALL, 0, null, count) == CL.CL_SUCCESS && count[0] > 0) {
                cl_device_id[] ids = new cl_device_id[count[0]];
                PLAIN.check(
                        "list the devices",
                        () -> CL.clGetDeviceIDs(platform, CL.CL_DEVICE_TYPE_ALL, ids.length, ids, null));
                for (cl_device_id id : ids) {
                    devices.add(new ClDevice(platform, id));
                }
            }
        }
        if (devices.isEmpty()) {
            throw new OpenClException("the OpenCL drivers have no device");
        }
        return List.copyOf(devices);
    }

    /** Why the device cannot hold a factor of this precision, if it cannot. */
    public Optional<String> obstacle(boolean single) {
        if (driver.matches("OpenCL 1\\.[01]\\b.*")) {
            return Optional.of("it lacks OpenCL 1.2");
        }
        if (ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN != (number(CL.CL_DEVICE_ENDIAN_LITTLE) != 0)) {
            return Optional.of("its byte order is not the host's");
        }
        return single || hasDoubles ? Optional.empty() : Optional.of("it has no double precision (cl_khr_fp64)");
    }

    private byte[] property(int key) {
        long[] size = new long[1];
        PLAIN.check("query a device", () -> CL.clGetDeviceInfo(id, key, 0, null, size));
        byte[] value = new byte[(int) size[0]];
        PLAIN.check("query a device", () -> CL.clGetDeviceInfo(id, key, value.length, Pointer.to(value), null));
        return value;
    }

    private String text(int key) {
        return new String(property(key), StandardCharsets.UTF_8)
                .replaceAll("[\\s\\x00]+", " ")
                .strip();
    }

    /** The first number of a property. */
    private long number(int key) {
        ByteBuffer value = ByteBuffer.wrap(property(key)).order(ByteOrder.nativeOrder());
        return value.capacity() < Long.BYTES ? value.getInt() : value.getLong();
    }
}
