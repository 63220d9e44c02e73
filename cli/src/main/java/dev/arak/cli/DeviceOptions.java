package dev.arak.cli;

import dev.arak.Options;
import picocli.CommandLine.Option;

/** The options that choose the hardware. */
final class DeviceOptions {
    @Option(names = "--device", paramLabel = "DEVICE", description = "auto (default) or cpu.")
    String device = "auto";

    void applyTo(Options.Builder options) {
        if (!device.matches("(?i)auto|cpu")) {
            throw new IllegalArgumentException("--device must be auto or cpu, not " + device);
        }
    }
}
