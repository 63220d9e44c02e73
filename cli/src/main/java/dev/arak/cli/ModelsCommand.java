package dev.arak.cli;

import dev.arak.Arak;
import dev.arak.Internals;
import dev.arak.Options;
import dev.arak.ProcessorModel;
import dev.arak.cli.options.ModelOptions;
import dev.arak.cli.output.Labels;
import dev.arak.cli.output.Report;
import dev.arak.cli.output.Streams;
import dev.arak.cli.output.Units;
import dev.arak.models.Arithmetic;
import dev.arak.models.Device;
import dev.arak.models.Kernel;
import dev.arak.models.internal.LearnedCost;
import dev.arak.models.internal.Notation;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "models",
        description = "Shows the cost models and execution plans in force, or what one call costs.",
        footer = {"  arak models", "  arak models --kernel gemmblok2d2d --size 100,200,300"})
final class ModelsCommand implements Subcommand {
    @Mixin
    ModelOptions models = new ModelOptions();

    @Option(names = "--arithmetic", paramLabel = "LETTER", description = "s, d (default), c or z.")
    String letter = "d";

    @Option(names = "--kernel", paramLabel = "NAME", description = "The kernel to price, such as gemmcblk2d2d.")
    @Nullable
    String kernelName;

    @Option(
            names = "--size",
            paramLabel = "SIZE",
            split = "[,x]",
            splitSynopsisLabel = ",",
            description = "Its sizes: N for a factor kernel, M,N for TRSM, M,N,K for GEMM.")
    int[] sizes = {};

    @Override
    public void run(Streams streams, Report report) throws IOException {
        Arithmetic arithmetic = Arrays.stream(Arithmetic.values())
                .filter(known -> Notation.letter(known).equalsIgnoreCase(letter))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("--arithmetic must be s, d, c or z, not " + letter));
        if (kernelName == null && sizes.length > 0) {
            throw new IllegalArgumentException("--size goes with --kernel");
        }
        Options.Builder options = Options.builder();
        models.applyTo(options);
        for (Device device : Device.values()) {
            ProcessorModel model = Arak.model(device, options.build());
            Map<String, Object> json = Report.object("name", model.name(), "source", model.source());
            report.put(Labels.of(device), json);
            report.line(device.name(), "%s", model);
            if (kernelName != null) {
                price(model, arithmetic, kernel(kernelName), json, report);
            } else {
                coefficients(model, arithmetic, json, report);
                measurements(model, json, report);
            }
        }
    }

    private static Kernel kernel(String name) {
        return Arrays.stream(Kernel.values())
                .filter(known -> Notation.label(known).equalsIgnoreCase(name))
                .findAny()
                .orElseThrow(() ->
                        new IllegalArgumentException("there is no kernel " + name + "; 'arak models' lists them"));
    }

    private void price(
            ProcessorModel model, Arithmetic arithmetic, Kernel kernel, Map<String, Object> json, Report report) {
        String form = List.of("N", "M,N", "M,N,K").get(Notation.sizeCount(kernel) - 1);
        if (sizes.length != Notation.sizeCount(kernel) || Arrays.stream(sizes).anyMatch(size -> size < 0)) {
            throw new IllegalArgumentException(
                    Notation.label(kernel) + " needs --size " + form + ", with no negative number");
        }
        int m = sizes.length == 1 ? 0 : sizes[0];
        int n = sizes[sizes.length == 1 ? 0 : 1];
        int k = sizes.length == 3 ? sizes[2] : 0;
        double seconds = model.cost(arithmetic, kernel).seconds(m, n, k);
        LearnedCost.Kind basis = Internals.basis(model, arithmetic, kernel, m, n, k);
        String source = basis == LearnedCost.Kind.PRIOR ? "polynomial" : Labels.of(basis);
        if (Double.isFinite(seconds)) {
            json.put("seconds", seconds);
            json.put("answered_by", source);
        }
        report.line(
                "  " + Notation.letter(arithmetic) + " " + Notation.label(kernel),
                "%s",
                Double.isFinite(seconds) ? Units.seconds(seconds) + ", by " + source : "does not run there");
    }

    private static void coefficients(ProcessorModel model, Arithmetic shown, Map<String, Object> json, Report report) {
        Map<String, Map<String, double[]>> coefficients = new LinkedHashMap<>();
        for (Arithmetic arithmetic : Arithmetic.values()) {
            Map<String, double[]> byKernel = new LinkedHashMap<>();
            for (Kernel kernel : Kernel.values()) {
                model.coefficients(arithmetic, kernel)
                        .ifPresent(values -> byKernel.put(Notation.label(kernel), values));
            }
            coefficients.put(Notation.letter(arithmetic), byKernel);
            if (arithmetic == shown) {
                byKernel.forEach((label, values) ->
                        report.line("  " + Notation.letter(shown) + " " + label, "%s", format(values)));
            }
        }
        json.put("coefficients", coefficients);
    }

    private static void measurements(ProcessorModel model, Map<String, Object> json, Report report) {
        Map<String, Object> measured = new LinkedHashMap<>();
        model.measured().forEach((key, value) -> {
            measured.put(key.replace('-', '_'), value);
            report.line(
                    "  " + key,
                    "%s",
                    value == Math.rint(value) && value < 1e6
                            ? value.intValue()
                            : String.format(Locale.ROOT, "%.3g", value));
        });
        json.put("measured", measured);
        Map<String, Object> plans = new LinkedHashMap<>();
        model.plans().forEach((operation, plan) -> {
            plans.put(
                    operation,
                    plan.entrySet().stream()
                            .map(range -> Report.object("from_size", range.getKey(), "threads", range.getValue()))
                            .toList());
            report.line("  plan " + operation, "%s", format(plan));
        });
        json.put("plans", plans);
        Map<String, Object> learned = new LinkedHashMap<>();
        model.learned().forEach((symbol, known) -> {
            learned.put(symbol, Report.object("shapes", known.shapes(), "samples", known.samples()));
            report.line("  learned " + symbol, "%,d samples of %,d shapes", known.samples(), known.shapes());
        });
        json.put("learned", learned);
    }

    private static String format(double[] coefficients) {
        return Arrays.stream(coefficients)
                .mapToObj(value -> String.format(Locale.ROOT, "%9.2e", value))
                .collect(Collectors.joining(" "));
    }

    private static String format(Map<Long, Integer> plan) {
        return plan.entrySet().stream()
                .map(range -> (range.getValue() == ProcessorModel.DEVICE
                                ? "the device"
                                : range.getValue() == 1 ? "1 thread" : range.getValue() + " threads")
                        + (range.getKey() == 0 ? "" : String.format(Locale.ROOT, " from size %,d", range.getKey())))
                .collect(Collectors.joining("; "));
    }
}
