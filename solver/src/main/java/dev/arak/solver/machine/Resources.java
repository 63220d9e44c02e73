package dev.arak.solver.machine;

import dev.arak.models.Device;
import dev.arak.models.internal.PolynomialModel;
import dev.arak.scheduler.Policy;
import dev.arak.solver.post.Cluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a solver may use of the machine. Its numbers are the same with any of them, as long as only cores compute and
 * the model of a core stays the same.
 *
 * @param beforeTask for tests, which make a task fail or stall
 * @param beforeDeviceCall for tests, which make an OpenCL call fail
 */
public record Resources(
        int threads,
        @Nullable Executor executor,
        Policy policy,
        DoubleConsumer progress,
        DeviceModel.Choice cpuModel,
        DeviceModel.Choice gpuModel,
        boolean learn,
        Path cacheDirectory,
        DeviceMode deviceMode,
        List<Integer> deviceIndices,
        boolean offloadAll,
        long deviceMemory,
        long memoryLimit,
        Scratch scratch,
        Cluster cluster,
        Runnable beforeTask,
        Runnable beforeDeviceCall) {
    /** Who picks the OpenCL devices: the models, nobody, or the caller. */
    public enum DeviceMode {
        AUTO,
        CPU,
        CHOSEN
    }

    public static Resources ofCores(int threads) {
        return new Resources(
                threads,
                null,
                Policy.EARLIEST_FINISH,
                share -> {},
                DeviceModel.Choice.NONE,
                DeviceModel.Choice.NONE,
                false,
                ModelStore.defaultDirectory(),
                DeviceMode.CPU,
                List.of(),
                false,
                Long.MAX_VALUE,
                Long.MAX_VALUE,
                Scratch.NONE,
                Cluster.NONE,
                () -> {},
                () -> {});
    }

    /**
     * The model in force for one kind of worker.
     *
     * @param store that worker's calibration and learned times, if it exists
     * @throws UncheckedIOException if a model file cannot be read
     */
    public DeviceModel model(Device device, @Nullable ModelStore store) {
        return model(device, store, Optional::empty);
    }

    /** The same, with an estimate that is asked for if nothing is named or calibrated. */
    public DeviceModel model(Device device, @Nullable ModelStore store, Supplier<Optional<PolynomialModel>> estimate) {
        try {
            return DeviceModel.load(device, device == Device.CPU ? cpuModel : gpuModel, store, estimate);
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable.getMessage(), unreadable);
        }
    }

    public DeviceModel coreModel() {
        return model(Device.CPU, ModelStore.ofCpu(cacheDirectory));
    }

    public Resources withoutDevices() {
        return new Resources(
                threads,
                executor,
                policy,
                progress,
                cpuModel,
                gpuModel,
                learn,
                cacheDirectory,
                DeviceMode.CPU,
                List.of(),
                false,
                deviceMemory,
                memoryLimit,
                scratch,
                cluster,
                beforeTask,
                beforeDeviceCall);
    }

    public Resources withProgress(DoubleConsumer other) {
        return new Resources(
                threads,
                executor,
                policy,
                other,
                cpuModel,
                gpuModel,
                learn,
                cacheDirectory,
                deviceMode,
                deviceIndices,
                offloadAll,
                deviceMemory,
                memoryLimit,
                scratch,
                cluster,
                beforeTask,
                beforeDeviceCall);
    }
}
