package dev.arak.kernels.opencl;

import static dev.arak.kernels.opencl.Calls.PLAIN;

import dev.arak.kernels.NumberType;
import dev.arak.kernels.signals.SignalGuard;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_context;
import org.jocl.cl_context_properties;
import org.jocl.cl_device_id;
import org.jocl.cl_program;
import org.jspecify.annotations.Nullable;

/** The kernels, built for one device, arithmetic and tiling. A build takes seconds, so each is kept for good. */
public final class ClProgram {
    private static final Map<ClDevice, cl_context> CONTEXTS = new HashMap<>();
    private static final Map<List<?>, ClProgram> BUILT = new HashMap<>();

    public final ClDevice device;
    public final NumberType type;
    public final Tiling tiling;
    final cl_context context;
    final cl_program program;

    /** Whether the driver was given a binary that an earlier process had stored. */
    public final boolean wasStored;

    private ClProgram(ClDevice device, NumberType type, Tiling tiling, @Nullable Path cache) {
        this.device = device;
        this.type = type;
        this.tiling = tiling.in(type);
        context = CONTEXTS.computeIfAbsent(device, ClProgram::createContext);
        String source = source(type, tiling);
        Optional<StoredProgram> stored =
                Optional.ofNullable(cache).map(folder -> new StoredProgram(folder, device, source));
        Optional<cl_program> loaded = stored.flatMap(StoredProgram::read).flatMap(this::load);
        wasStored = loaded.isPresent();
        program = loaded.orElseGet(() -> build(PLAIN.create(
                "create the program",
                status -> CL.clCreateProgramWithSource(context, 1, new String[] {source}, null, status))));
        if (!wasStored) {
            stored.ifPresent(file -> file.write(binary()));
        }
    }

    public static ClProgram of(ClDevice device, NumberType type, Tiling tiling) {
        return of(device, type, tiling, null);
    }

    /** The same, unless an earlier process has left it.
     *
     * @param cache the folder that keeps built programs from one process to the next */
    public static synchronized ClProgram of(ClDevice device, NumberType type, Tiling tiling, @Nullable Path cache) {
        return BUILT.computeIfAbsent(List.of(device, type, tiling), key -> build(device, type, tiling, cache));
    }

    static ClProgram build(ClDevice device, NumberType type, Tiling tiling, @Nullable Path cache) {
        return SignalGuard.around(() -> {
            ClProgram built = new ClProgram(device, type, tiling, cache);
            // Some drivers compile only at the first launch, which must happen under the guard too.
            try (DeviceVectors vectors = new DeviceVectors(built, 1)) {
                vectors.upload(DeviceVectors.X, new double[1]);
                vectors.upload(DeviceVectors.Y, new double[1]);
                vectors.update(1);
            }
            return built;
        });
    }

    /** Whether this process has built the program already. */
    public static synchronized boolean isBuilt(ClDevice device, NumberType type, Tiling tiling) {
        return BUILT.containsKey(List.of(device, type, tiling));
    }

    /** Whether an earlier process has. */
    public static boolean isStored(ClDevice device, NumberType type, Tiling tiling, Path cache) {
        return new StoredProgram(cache, device, source(type, tiling)).read().isPresent();
    }

    private cl_program build(cl_program created) {
        try {
            PLAIN.check(
                    "build the kernels",
                    () -> CL.clBuildProgram(created, 1, new cl_device_id[] {device.id}, "-w", null, null));
            return created;
        } catch (OpenClException failure) {
            byte[] log = new byte[1 << 16];
            CL.clGetProgramBuildInfo(created, device.id, CL.CL_PROGRAM_BUILD_LOG, log.length, Pointer.to(log), null);
            CL.clReleaseProgram(created);
            throw new OpenClException(failure.getMessage() + " " + new String(log, StandardCharsets.UTF_8).trim());
        }
    }

    private Optional<cl_program> load(byte[] binary) {
        try {
            return Optional.of(build(PLAIN.create(
                    "load the program",
                    status -> CL.clCreateProgramWithBinary(
                            context,
                            1,
                            new cl_device_id[] {device.id},
                            new long[] {binary.length},
                            new byte[][] {binary},
                            null,
                            status))));
        } catch (OpenClException refused) {
            return Optional.empty();
        }
    }

    private byte[] binary() {
        long[] size = new long[1];
        PLAIN.check(
                "measure the program",
                () -> CL.clGetProgramInfo(program, CL.CL_PROGRAM_BINARY_SIZES, Sizeof.size_t, Pointer.to(size), null));
        ByteBuffer binary = ByteBuffer.allocateDirect((int) size[0]);
        PLAIN.check(
                "fetch the program",
                () -> CL.clGetProgramInfo(
                        program,
                        CL.CL_PROGRAM_BINARIES,
                        Sizeof.POINTER,
                        Pointer.to(new Pointer[] {Pointer.to(binary)}),
                        null));
        byte[] bytes = new byte[binary.capacity()];
        binary.get(bytes);
        return bytes;
    }

    /** All the kernels, with their constants. */
    public static String source(NumberType type, Tiling tiling) {
        return "#define SINGLE " + (type.single() ? 1 : 0) + "\n#define PLANES " + (type.complex() ? 2 : 1) + "\n"
                + tiling.in(type).defines()
                + Stream.of("numbers", "tables", "product", "panel", "update", "sweeps", "vectors")
                        .map(ClProgram::source)
                        .collect(Collectors.joining());
    }

    private static cl_context createContext(ClDevice device) {
        cl_context_properties properties = new cl_context_properties();
        properties.addProperty(CL.CL_CONTEXT_PLATFORM, device.platform);
        return PLAIN.create(
                "create a context",
                status -> CL.clCreateContext(properties, 1, new cl_device_id[] {device.id}, null, null, status));
    }

    /** Comments may have any character, but a driver need only take ASCII. */
    private static String source(String name) {
        try (InputStream in = Objects.requireNonNull(ClProgram.class.getResourceAsStream(name + ".cl"), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replaceAll("\\P{ASCII}", "?");
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }
}
