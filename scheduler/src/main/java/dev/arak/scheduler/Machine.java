package dev.arak.scheduler;

import dev.arak.models.Device;
import java.util.List;

/** Cores that share the host's memory, and devices with one of their own each. Workers are numbered in that order. */
public record Machine(int cores, List<Bus> devices) {
    /** The way to a device's memory. */
    public record Bus(double latencySeconds, double bytesPerSecond) {
        public double seconds(double bytes) {
            return bytes == 0 ? 0 : latencySeconds + bytes / bytesPerSecond;
        }
    }

    public static Machine of(int cores) {
        return new Machine(cores, List.of());
    }

    public int workers() {
        return cores + devices.size();
    }

    public Device kind(int worker) {
        return worker < cores ? Device.CPU : Device.GPU;
    }
}
