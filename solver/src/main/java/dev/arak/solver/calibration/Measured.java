package dev.arak.solver.calibration;

import dev.arak.Calibration;
import dev.arak.models.internal.Notes;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All that a calibration found out about one processor, down to the samples, which the public API keeps to itself. */
public record Measured(String name, FittedKernels kernels, Notes notes) {
    private static @Nullable Function<Calibration, List<Measured>> reader;

    /** {@link Calibration} calls this as it is initialized, and so before there is one to read. */
    public static void readWith(Function<Calibration, List<Measured>> privileged) {
        reader = privileged;
    }

    /** The CPU, and then each device. */
    public static List<Measured> in(Calibration calibration) {
        return Objects.requireNonNull(reader).apply(calibration);
    }
}
