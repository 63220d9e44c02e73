package dev.arak.kernels.opencl;

import static dev.arak.kernels.opencl.Calls.PLAIN;

import dev.arak.kernels.NumberType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_context;
import org.jocl.cl_context_properties;
import org.jocl.cl_device_id;
import org.jocl.cl_program;

/** The kernels, built for one device, arithmetic and tiling. A build takes seconds, so each is kept for good. */
public final class ClProgram {
    private static final Map<ClDevice, cl_context> CONTEXTS = new HashMap<>();
    private static final Map<List<?>, ClProgram> BUILT = new HashMap<>();

    final ClDevice device;
    final NumberType type;
    final Tiling tiling;
    final cl_context context;
    final cl_program program;

    private ClProgram(ClDevice device, NumberType type, Tiling tiling) {
        this.device = device;
        this.type = type;
        this.tiling = tiling;
        context = CONTEXTS.computeIfAbsent(device, ClProgram::createContext);
        String[] sources = Stream.of("numbers", "update", "panel", "vectors")
                .map(ClProgram::source)
                .toArray(String[]::new);
        program = PLAIN.create(
                "create the program",
                status -> CL.clCreateProgramWithSource(context, sources.length, sources, null, status));
        String options =
                "-w -DSINGLE=" + (type.single() ? 1 : 0) + " -DPLANES=" + (type.complex() ? 2 : 1) + tiling.defines();
        try {
            PLAIN.check(
                    "build the kernels",
                    () -> CL.clBuildProgram(program, 1, new cl_device_id[] {device.id}, options, null, null));
        } catch (OpenClException failure) {
            byte[] log = new byte[1 << 16];
            CL.clGetProgramBuildInfo(program, device.id, CL.CL_PROGRAM_BUILD_LOG, log.length, Pointer.to(log), null);
            CL.clReleaseProgram(program);
            throw new OpenClException(failure.getMessage() + " " + new String(log, StandardCharsets.UTF_8).trim());
        }
    }

    public static synchronized ClProgram of(ClDevice device, NumberType type, Tiling tiling) {
        return BUILT.computeIfAbsent(
                List.of(device, type, tiling),
                key -> SignalGuard.around(() -> {
                    ClProgram built = new ClProgram(device, type, tiling);
                    // Some drivers compile only at the first launch, which must happen under the guard too.
                    try (ClSession session = new ClSession(built, 1, 1, Calls.PLAIN)) {
                        session.launch("permute", 1, session.pool, 0, 0, 0, session.pool);
                        session.finish();
                    }
                    return built;
                }));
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
