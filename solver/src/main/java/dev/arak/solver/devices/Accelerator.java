package dev.arak.solver.devices;

import dev.arak.kernels.NumberType;
import dev.arak.kernels.opencl.ClDevice;
import dev.arak.kernels.opencl.ClProgram;
import dev.arak.kernels.opencl.Tiling;
import dev.arak.models.Device;
import dev.arak.solver.machine.DeviceModel;
import dev.arak.solver.machine.ModelStore;
import dev.arak.solver.machine.Resources;
import java.nio.file.Path;

/** An OpenCL device with what is believed about it. */
public record Accelerator(ClDevice device, DeviceModel model) {
    public static Accelerator load(ClDevice device, Resources resources) {
        return new Accelerator(device, resources.model(Device.GPU, store(device, resources.cacheDirectory())));
    }

    public static ModelStore store(ClDevice device, Path cache) {
        return new ModelStore(cache, "gpu", () -> device.name + "; " + device.driver);
    }

    /** The kernels, with the tiles that calibration picked. */
    public ClProgram program(NumberType type) {
        return ClProgram.of(device, type, Tiling.choose(device, type, model.tiling()));
    }
}
