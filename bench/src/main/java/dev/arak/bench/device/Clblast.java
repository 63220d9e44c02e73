package dev.arak.bench.device;

import com.sun.jna.Function;
import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import dev.arak.solver.machine.Stopwatch;
import java.util.function.Supplier;

/** CLBlast's C = C − A·Bᵀ on zeros, on the first device of the first platform. */
final class Clblast {
    private static final long ALL_DEVICES = 0xFFFFFFFFL;
    private static final long READ_WRITE_COPY = 1 | 32;
    private static final int COLUMN_MAJOR = 102;
    private static final int PLAIN = 111;
    private static final int TRANSPOSED = 112;

    private Clblast() {}

    static double dgemmSeconds(int order) {
        Function dgemm = Function.getFunction("clblast", "CLBlastDgemm");
        long side = order;
        Memory handle = new Memory(Long.BYTES);
        check(cl("clGetPlatformIDs").invokeInt(new Object[] {1, handle, null}));
        check(cl("clGetDeviceIDs").invokeInt(new Object[] {handle.getPointer(0), ALL_DEVICES, 1, handle, null}));
        Pointer context = cl("clCreateContext").invokePointer(new Object[] {null, 1, handle, null, null, null});
        Pointer queue =
                cl("clCreateCommandQueue").invokePointer(new Object[] {context, handle.getPointer(0), 0L, null});
        handle.setPointer(0, queue);
        Memory zeros = new Memory(side * side * Double.BYTES);
        zeros.clear();
        Supplier<Pointer> matrix = () ->
                cl("clCreateBuffer").invokePointer(new Object[] {context, READ_WRITE_COPY, zeros.size(), zeros, null});
        Object[] arguments = {
            COLUMN_MAJOR,
            PLAIN,
            TRANSPOSED,
            side,
            side,
            side,
            -1.0,
            matrix.get(),
            0L,
            side,
            matrix.get(),
            0L,
            side,
            1.0,
            matrix.get(),
            0L,
            side,
            handle,
            null
        };
        return Stopwatch.leastSeconds(4, () -> {
            check(dgemm.invokeInt(arguments));
            check(cl("clFinish").invokeInt(new Object[] {queue}));
        });
    }

    private static Function cl(String name) {
        return Function.getFunction("OpenCL", name);
    }

    private static void check(int status) {
        if (status != 0) {
            throw new IllegalStateException("OpenCL or CLBlast ended with " + status);
        }
    }
}
