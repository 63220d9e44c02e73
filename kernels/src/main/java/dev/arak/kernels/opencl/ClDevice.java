package dev.arak.kernels.opencl;

import static dev.arak.kernels.opencl.Calls.PLAIN;

import com.sun.jna.Pointer;
import dev.arak.kernels.signals.SignalGuard;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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

    final Pointer platform;
    final Pointer id;
    public final long largestBufferBytes;
    final long localBytes;
    final long largestGroup;

    private ClDevice(Pointer platform, Pointer id) {
        this.platform = platform;
        this.id = id;
        name = text(Cl.DEVICE_NAME);
        driver = text(Cl.DEVICE_VERSION) + ", driver " + text(Cl.DRIVER_VERSION);
        long type = number(Cl.DEVICE_TYPE);
        isCpu = (type & Cl.DEVICE_TYPE_CPU) != 0;
        hasDoubles = text(Cl.DEVICE_EXTENSIONS).contains("cl_khr_fp64");
        memoryBytes = number(Cl.DEVICE_GLOBAL_MEM_SIZE);
        largestBufferBytes = number(Cl.DEVICE_MAX_MEM_ALLOC_SIZE);
        localBytes = number(Cl.DEVICE_LOCAL_MEM_SIZE);
        largestGroup = Math.min(number(Cl.DEVICE_MAX_WORK_GROUP_SIZE), number(Cl.DEVICE_MAX_WORK_ITEM_SIZES));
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
            } catch (OpenClException failure) {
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

    static String explain(LinkageError failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String message = String.valueOf(cause.getMessage());
        return "the binding to OpenCL (JNA) cannot be loaded: "
                + cause.getClass().getSimpleName() + ": "
                + message.lines().findFirst().orElse("");
    }

    private static List<ClDevice> enumerate() {
        Cl.link();
        int[] count = new int[1];
        if (Cl.clGetPlatformIDs(0, null, count) != Cl.SUCCESS || count[0] == 0) {
            throw new OpenClException("no OpenCL driver is installed");
        }
        long[] platforms = new long[count[0]];
        PLAIN.check("list the platforms", () -> Cl.clGetPlatformIDs(platforms.length, platforms, null));
        List<ClDevice> devices = new ArrayList<>();
        for (long handle : platforms) {
            Pointer platform = new Pointer(handle);
            if (Cl.clGetDeviceIDs(platform, Cl.DEVICE_TYPE_ALL, 0, null, count) == Cl.SUCCESS && count[0] > 0) {
                long[] ids = new long[count[0]];
                PLAIN.check(
                        "list the devices",
                        () -> Cl.clGetDeviceIDs(platform, Cl.DEVICE_TYPE_ALL, ids.length, ids, null));
                for (long id : ids) {
                    devices.add(new ClDevice(platform, new Pointer(id)));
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
        if (ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN != (number(Cl.DEVICE_ENDIAN_LITTLE) != 0)) {
            return Optional.of("its byte order is not the host's");
        }
        return single || hasDoubles ? Optional.empty() : Optional.of("it has no double precision (cl_khr_fp64)");
    }

    private byte[] property(int key) {
        long[] size = new long[1];
        PLAIN.check("query a device", () -> Cl.clGetDeviceInfo(id, key, 0, null, size));
        byte[] value = new byte[(int) size[0]];
        PLAIN.check("query a device", () -> Cl.clGetDeviceInfo(id, key, value.length, value, null));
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
