package dev.arak.solver.engine;

import dev.arak.Options;
import dev.arak.Ordering;
import dev.arak.Precision;
import dev.arak.kernels.VectorSupport;
import dev.arak.models.Device;
import dev.arak.solver.machine.DeviceModel;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.machine.ModelStore;
import dev.arak.threads.Workers;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * The options, resolved against this machine once for an analysis and all its factorizations.
 *
 * @param cpu the model of a core
 * @param loops how many threads each vector operation and solve gets
 */
public record Settings(Options options, DeviceModel cpu, Loops loops) {
    public static final double DEFAULT_THRESHOLD = 0.01;

    /** With fewer operations, a process that factorizes once is done before its vector code is compiled. */
    private static final double OPERATIONS_WORTH_COMPILING = 3e8;

    public static Settings of(Options options) {
        DeviceModel cpu = InternalOptions.of(options)
                .model(Device.CPU, ModelStore.ofCpu(options.cacheDirectory()), Optional::empty);
        Loops loops = cpu.loops(options.threads());
        return new Settings(options, cpu, options.executor().map(loops::on).orElse(loops));
    }

    /** Other options for the same cores. */
    public Settings with(Options.Builder other) {
        return new Settings(other.build(), cpu, loops);
    }

    /** The options for a factor that is that of its matrix but for rounding in double precision, and may be nearly singular. */
    public Options.Builder exact() {
        Options numerics = Options.builder()
                .ordering(options.permutation().isPresent() ? Ordering.AUTO : options.ordering())
                .engine(options.engine())
                .pivotThreshold(options.pivotThreshold())
                .shortLived(options.shortLived())
                .allowIllConditioned(true)
                .build();
        return OptionsAccess.granted().withNumericsOf(options, numerics).toBuilder();
    }

    public InternalOptions internal() {
        return InternalOptions.of(options);
    }

    public Cluster cluster() {
        return internal().cluster();
    }

    public @Nullable Executor executor() {
        return options.executor().orElse(null);
    }

    public Workers workers() {
        return new Workers(options.threads(), executor());
    }

    public long memoryLimit() {
        return options.memoryLimit().orElse(Long.MAX_VALUE);
    }

    /** Whether the first factor is in single precision. */
    public boolean isSingle() {
        return options.precision() != Precision.DOUBLE;
    }

    public boolean refusesSingular() {
        return !options.allowIllConditioned() && !options.regularizes();
    }

    /** Whether the caller wants devices, whatever the models say. */
    public boolean demandsDevices() {
        return options.openCl().isPresent() || options.offloadAll();
    }

    /** Whether a factor that takes so many operations is made, and solved with, on the Vector API. */
    public boolean vectorizes(double operations) {
        return (!options.shortLived() || operations >= OPERATIONS_WORTH_COMPILING) && VectorSupport.available();
    }
}
