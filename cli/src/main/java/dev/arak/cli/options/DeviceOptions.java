package dev.arak.cli.options;

import dev.arak.Options;
import java.util.Arrays;
import java.util.Locale;
import picocli.CommandLine.Option;

/** The option that chooses the hardware. */
public final class DeviceOptions {
    @Option(
            names = "--device",
            paramLabel = "DEVICE",
            description = "auto (default), cpu, opencl, or opencl:INDEX,... as 'arak devices' numbers them.")
    String device = "auto";

    public void applyTo(Options.Builder options) {
        String choice = device.toLowerCase(Locale.ROOT);
        if (choice.equals("cpu")) {
            options.cpuOnly();
        } else if (choice.matches("opencl(:\\d{1,6}(,\\d{1,6}){0,63})?")) {
            options.openCl(Arrays.stream(choice.split("[:,]", -1))
                    .skip(1)
                    .mapToInt(Integer::parseInt)
                    .toArray());
        } else if (!choice.equals("auto")) {
            throw new IllegalArgumentException("--device must be auto, cpu, opencl or opencl:INDEX, not " + device);
        }
    }
}
