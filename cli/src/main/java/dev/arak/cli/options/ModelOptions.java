package dev.arak.cli.options;

import dev.arak.Options;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name cost models. */
public final class ModelOptions {
    @Option(names = "--cpu-model", paramLabel = "MODEL", description = "A model file, or an embedded model's name.")
    @Nullable
    String cpu;

    @Option(names = "--gpu-model", paramLabel = "MODEL", description = "The same for GPUs.")
    @Nullable
    String gpu;

    public void applyTo(Options.Builder options) {
        if (cpu != null) {
            options.cpuModel(cpu);
        }
        if (gpu != null) {
            options.gpuModel(gpu);
        }
    }
}
