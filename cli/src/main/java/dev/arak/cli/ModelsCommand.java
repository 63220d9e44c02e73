package dev.arak.cli;

import dev.arak.kernels.opencl.ClDevice;
import dev.arak.kernels.opencl.OpenClException;
import dev.arak.models.Arithmetic;
import dev.arak.models.Device;
import dev.arak.models.Kernel;
import dev.arak.models.internal.ExecutionPlan;
import dev.arak.models.internal.Family;
import dev.arak.models.internal.LearnedCost;
import dev.arak.models.internal.LearnedModel;
import dev.arak.models.internal.PolynomialModel;
import dev.arak.models.internal.Shape;
import dev.arak.models.learning.History;
import dev.arak.solver.machine.Accelerator;
import dev.arak.solver.machine.DeviceModel;
import dev.arak.solver.machine.ModelStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
                .filter(known -> known.letter().equalsIgnoreCase(letter))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("--arithmetic must be s, d, c or z, not " + letter));
        if (kernelName == null && sizes.length > 0) {
            throw new IllegalArgumentException("--size goes with --kernel");
        }
        for (Device device : Device.values()) {
            DeviceModel model = device == Device.CPU
                    ? DeviceModel.load(
                            device,
                            new DeviceModel.Choice(models.cpu, null),
                            ModelStore.ofCpu(ModelStore.defaultDirectory()))
                    : DeviceModel.load(
                            device,
                            new DeviceModel.Choice(models.gpu, null),
                            gpuStore().orElse(null));
            PolynomialModel polynomials = (PolynomialModel) model.prior();
            Map<String, Object> json = Report.object("name", polynomials.name(), "source", polynomials.source());
            report.put(Main.label(device), json);
            report.line(device.name(), "%s", polynomials);
            if (kernelName != null) {
                price(model, arithmetic, kernel(kernelName), json, report);
            } else {
                coefficients(polynomials, arithmetic, json, report);
                measurements(model, polynomials, json, report);
            }
        }
    }

    /** That of the first device with something stored. OpenCL is loaded only if there is one. */
    private static Optional<ModelStore> gpuStore() {
        Path cache = ModelStore.defaultDirectory();
        try (Stream<Path> files = Files.list(cache)) {
            return files.noneMatch(file -> file.getFileName().toString().startsWith("gpu-"))
                    ? Optional.empty()
                    : ClDevice.all().stream()
                            .map(device -> Accelerator.store(device, cache))
                            .filter(ModelStore::hasFiles)
                            .findFirst();
        } catch (IOException | OpenClException nothingToShow) {
            return Optional.empty();
        }
    }

    private static Kernel kernel(String name) {
        return Arrays.stream(Kernel.values())
                .filter(known -> known.label().equalsIgnoreCase(name))
                .findAny()
                .orElseThrow(() ->
                        new IllegalArgumentException("there is no kernel " + name + "; 'arak models' lists them"));
    }

    private void price(
            DeviceModel model, Arithmetic arithmetic, Kernel kernel, Map<String, Object> json, Report report) {
        String form = switch (Family.of(kernel)) {
            case FACTOR -> "N";
            case TRSM -> "M,N";
            case GEMM -> "M,N,K";
        };
        if (sizes.length != (form.length() + 1) / 2 || Arrays.stream(sizes).anyMatch(size -> size < 0)) {
            throw new IllegalArgumentException(kernel.label() + " needs --size " + form + ", with no negative number");
        }
        Shape shape = sizes.length == 1
                ? new Shape(0, sizes[0], 0)
                : new Shape(sizes[0], sizes[1], sizes.length == 3 ? sizes[2] : 0);
        double seconds = shape.under(model.refined().cost(arithmetic, kernel));
        LearnedCost.Kind kind = model.refined() instanceof LearnedModel learned
                ? learned.cost(arithmetic, kernel).source(shape)
                : LearnedCost.Kind.PRIOR;
        String source = kind == LearnedCost.Kind.PRIOR ? "polynomial" : Main.label(kind);
        if (Double.isFinite(seconds)) {
            json.put("seconds", seconds);
            json.put("answered_by", source);
        }
        report.line(
                "  " + arithmetic.letter() + " " + kernel.label(),
                "%s",
                Double.isFinite(seconds) ? Units.seconds(seconds) + ", by " + source : "does not run there");
    }

    private static void coefficients(PolynomialModel model, Arithmetic shown, Map<String, Object> json, Report report) {
        Map<String, Map<String, double[]>> coefficients = new LinkedHashMap<>();
        for (Arithmetic arithmetic : Arithmetic.values()) {
            Map<String, double[]> byKernel = new LinkedHashMap<>();
            for (Kernel kernel : Kernel.values()) {
                if (model.covers(arithmetic, kernel)) {
                    byKernel.put(kernel.label(), model.coefficients(arithmetic, kernel));
                }
            }
            coefficients.put(arithmetic.letter(), byKernel);
            if (arithmetic == shown) {
                byKernel.forEach(
                        (label, values) -> report.line("  " + shown.letter() + " " + label, "%s", format(values)));
            }
        }
        json.put("coefficients", coefficients);
    }

    private static void measurements(
            DeviceModel model, PolynomialModel polynomials, Map<String, Object> json, Report report) {
        Map<String, Object> measured = new LinkedHashMap<>();
        polynomials.notes().numbers().forEach((key, value) -> {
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
                    plan.ranges().entrySet().stream()
                            .map(range -> Report.object("from_size", range.getKey(), "threads", range.getValue()))
                            .toList());
            report.line("  plan " + operation, "%s", format(plan));
        });
        json.put("plans", plans);
        Map<String, Object> learned = new LinkedHashMap<>();
        if (model.refined() instanceof LearnedModel known) {
            known.histories().forEach((symbol, history) -> {
                Collection<History.Entry> entries = history.entries().values();
                int samples =
                        entries.stream().mapToInt(entry -> 1 + entry.accepted()).sum();
                learned.put(symbol, Report.object("shapes", entries.size(), "samples", samples));
                report.line("  learned " + symbol, "%,d samples of %,d shapes", samples, entries.size());
            });
        }
        json.put("learned", learned);
    }

    private static String format(double[] coefficients) {
        return Arrays.stream(coefficients)
                .mapToObj(value -> String.format(Locale.ROOT, "%9.2e", value))
                .collect(Collectors.joining(" "));
    }

    private static String format(ExecutionPlan plan) {
        return plan.ranges().entrySet().stream()
                .map(range -> (range.getValue() == ExecutionPlan.DEVICE
                                ? "the device"
                                : range.getValue() == 1 ? "1 thread" : range.getValue() + " threads")
                        + (range.getKey() == 0 ? "" : String.format(Locale.ROOT, " from size %,d", range.getKey())))
                .collect(Collectors.joining("; "));
    }
}
