package dev.arak.cli;

import dev.arak.models.Arithmetic;
import dev.arak.models.Device;
import dev.arak.models.Kernel;
import dev.arak.models.Models;
import dev.arak.models.PolynomialModel;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "models", description = "Shows the cost models in force, and where each came from.")
final class ModelsCommand implements Subcommand {
    @Option(names = "--cpu-model", paramLabel = "MODEL", description = "A model file, or an embedded model's name.")
    @Nullable
    String cpuModel;

    @Option(names = "--gpu-model", paramLabel = "MODEL", description = "The same for the GPU.")
    @Nullable
    String gpuModel;

    @Override
    public void run(Report report) throws IOException {
        show(Device.CPU, cpuModel, report);
        show(Device.GPU, gpuModel, report);
    }

    private static void show(Device device, @Nullable String choice, Report report) throws IOException {
        PolynomialModel model = Models.load(device, choice, System.getenv(), Warnings::warn);
        report.line(device.name(), "%s", model);
        Map<String, Map<String, double[]>> coefficients = new LinkedHashMap<>();
        for (Arithmetic arithmetic : Arithmetic.values()) {
            Map<String, double[]> byKernel = new LinkedHashMap<>();
            for (Kernel kernel : Kernel.values()) {
                if (model.covers(arithmetic, kernel)) {
                    byKernel.put(kernel.label(), model.coefficients(arithmetic, kernel));
                }
            }
            coefficients.put(arithmetic.letter(), byKernel);
            if (arithmetic == Arithmetic.DOUBLE) {
                byKernel.forEach((label, values) -> report.line("  d " + label, "%s", format(values)));
            }
        }
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("name", model.name());
        json.put("source", model.source());
        json.put("coefficients", coefficients);
        report.put(Main.label(device), json);
    }

    private static String format(double[] coefficients) {
        return Arrays.stream(coefficients)
                .mapToObj(value -> String.format(Locale.ROOT, "%9.2e", value))
                .collect(Collectors.joining(" "));
    }
}
