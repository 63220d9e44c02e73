package dev.arak;

import dev.arak.kernels.opencl.ClDevice;
import dev.arak.kernels.opencl.OpenClException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Which OpenCL devices the options allow. Every method here loads OpenCL, unless the options forbid that. */
final class Devices {
    enum Mode {
        AUTO,
        CPU,
        CHOSEN
    }

    private Devices() {}

    static List<OpenClDevice> describe() {
        List<ClDevice> all = all();
        return IntStream.range(0, all.size())
                .mapToObj(index -> new OpenClDevice(
                        index,
                        all.get(index).name,
                        all.get(index).driver,
                        all.get(index).memoryBytes,
                        passedOver(all.get(index), false)))
                .toList();
    }

    private static List<ClDevice> all() {
        try {
            return ClDevice.all();
        } catch (OpenClException absent) {
            throw new DeviceException(String.valueOf(absent.getMessage()));
        }
    }

    private static Optional<String> passedOver(ClDevice device, boolean single) {
        return device.obstacle(single)
                .or(() -> device.isCpu
                        ? Optional.of("it is a CPU, where Arak's own kernels are faster")
                        : Optional.empty());
    }

    /** @throws DeviceException if a device was chosen and cannot be had */
    static List<ClDevice> allowed(Options options) {
        return allowed(options, options.precision != Precision.DOUBLE);
    }

    /** Compressed panels stay on the CPU, and so does a double factor in place of a mixed one if the device lacks fp64. */
    static List<ClDevice> allowed(Options options, Problem problem) {
        return options.lowRank > 0
                ? List.of()
                : allowed(options).stream()
                        .filter(device ->
                                device.obstacle(problem.type().single()).isEmpty())
                        .toList();
    }

    private static List<ClDevice> allowed(Options options, boolean single) {
        return switch (options.deviceMode) {
            case CPU -> List.of();
            case AUTO -> gpus(single);
            case CHOSEN ->
                options.deviceIndices.isEmpty()
                        ? List.of(gpus(single).stream().findFirst().orElseGet(() -> chosen(0, single)))
                        : options.deviceIndices.stream()
                                .map(index -> chosen(index, single))
                                .toList();
        };
    }

    private static List<ClDevice> gpus(boolean single) {
        try {
            return all().stream()
                    .filter(device -> passedOver(device, single).isEmpty())
                    .toList();
        } catch (DeviceException none) {
            return List.of();
        }
    }

    private static ClDevice chosen(int index, boolean single) {
        List<ClDevice> all = all();
        if (index >= all.size()) {
            throw new DeviceException("there is no OpenCL device " + index + "; the last is " + (all.size() - 1));
        }
        ClDevice device = all.get(index);
        Optional<String> obstacle = device.obstacle(single);
        if (obstacle.isPresent()) {
            throw new DeviceException("the OpenCL device " + device.name + " cannot be used: " + obstacle.get());
        }
        return device;
    }
}
