package dev.arak.solver.engine;

import dev.arak.Options;
import dev.arak.models.Device;
import dev.arak.models.internal.PolynomialModel;
import dev.arak.scheduler.Policy;
import dev.arak.solver.machine.DeviceModel;
import dev.arak.solver.machine.ModelStore;
import dev.arak.solver.machine.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Options} hold and have no public getter for.
 *
 * @param givenTolerance zero for the precision's default
 * @param widestPanel for tests: narrow panels take small matrices down the paths of large ones
 * @param beforeTask for tests, which make a task fail or stall
 * @param beforeDeviceCall for tests, which make an OpenCL call fail
 */
public record InternalOptions(
        @Nullable Regularization regularization,
        double givenTolerance,
        Policy policy,
        DeviceModel.Choice cpuModel,
        DeviceModel.Choice gpuModel,
        Scratch scratch,
        Cluster cluster,
        int widestPanel,
        Runnable beforeTask,
        Runnable beforeDeviceCall) {

    public static InternalOptions of(Options options) {
        return OptionsAccess.granted().internal(options);
    }

    /**
     * The model in force for one kind of worker.
     *
     * @param store that worker's calibration and learned times, if it exists
     * @param estimate is asked for if nothing is named or calibrated
     * @throws UncheckedIOException if a model file cannot be read
     */
    public DeviceModel model(Device device, @Nullable ModelStore store, Supplier<Optional<PolynomialModel>> estimate) {
        try {
            return DeviceModel.load(device, device == Device.CPU ? cpuModel : gpuModel, store, estimate);
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable.getMessage(), unreadable);
        }
    }
}
