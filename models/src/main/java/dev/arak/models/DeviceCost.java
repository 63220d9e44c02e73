package dev.arak.models;

/** The cost of one kernel on each kind of device. */
@FunctionalInterface
public interface DeviceCost {
    /** Returns the kernel's cost on a device. */
    KernelCost on(Device device);

    /** Returns a cost with a function of its own for each architecture. */
    static DeviceCost perArchitecture(KernelCost cpu, KernelCost gpu) {
        return device -> device == Device.CPU ? cpu : gpu;
    }

    /**
     * Returns a cost that is one common function, divided by each device's speed.
     *
     * @throws IllegalArgumentException if a speed is not positive
     */
    static DeviceCost common(KernelCost work, double cpuSpeed, double gpuSpeed) {
        if (!(cpuSpeed > 0 && gpuSpeed > 0)) {
            throw new IllegalArgumentException("speeds must be positive, not " + cpuSpeed + " and " + gpuSpeed);
        }
        return perArchitecture(
                (m, n, k) -> work.seconds(m, n, k) / cpuSpeed, (m, n, k) -> work.seconds(m, n, k) / gpuSpeed);
    }
}
