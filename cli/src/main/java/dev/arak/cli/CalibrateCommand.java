package dev.arak.cli;

import dev.arak.Arak;
import dev.arak.Calibration;
import dev.arak.Internals;
import dev.arak.Options;
import dev.arak.cli.options.DeviceOptions;
import dev.arak.cli.options.PageOption;
import dev.arak.cli.output.Labels;
import dev.arak.cli.output.Report;
import dev.arak.cli.output.Streams;
import dev.arak.cli.output.Units;
import dev.arak.models.internal.Notation;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "calibrate",
        description = "Measures this machine, and stores its models and plans for later runs.",
        footer = {
            "  arak calibrate",
            "  arak calibrate --seconds 10 --device cpu -o laptop.model",
            "  mpirun -n 2 arak calibrate --mpi"
        })
final class CalibrateCommand implements Subcommand, Spreadable {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write the CPU's model here, and store nothing.")
    @Nullable
    Path output;

    @Option(names = "--gpu-output", paramLabel = "FILE", description = "Write the first device's model here too.")
    @Nullable
    Path gpuOutput;

    @Option(names = "--seconds", paramLabel = "S", description = "About how long to measure; 40 by default.")
    int seconds = 40;

    @Option(
            names = {"-t", "--threads"},
            paramLabel = "N",
            description = "Cores to measure; all by default.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--scratch", paramLabel = "FOLDER", description = "Measure this folder's disk too.")
    @Nullable
    Path scratch;

    @Mixin
    DeviceOptions devices = new DeviceOptions();

    @Mixin
    PageOption page = new PageOption();

    @Mixin
    MpiOption mpi = new MpiOption();

    private int shownTenths = -1;

    @Override
    public Options ownOptions() {
        Options.Builder options = Options.builder().threads(threads);
        devices.applyTo(options);
        if (scratch != null) {
            options.scratch(scratch);
        }
        return options.build();
    }

    @Override
    public void run(Streams streams, Report report) throws IOException {
        run(ownOptions(), streams, report);
    }

    @Override
    public void run(Options options, Streams streams, Report report) throws IOException {
        if (Streams.STANDARD.equals(output) || Streams.STANDARD.equals(gpuOutput)) {
            throw new IllegalArgumentException("a model is written to a file, not to standard output");
        }
        streams.willWrite(output, gpuOutput, page.file);

        long start = System.nanoTime();
        Calibration calibration = Arak.calibrate(options, Duration.ofSeconds(seconds), (stage, done) -> {
            // Devices report their stages, and the CPU its time.
            if ((int) (done * 10) > shownTenths || stage.contains(": ")) {
                shownTenths = (int) (done * 10);
                streams.err.println(String.format(Locale.ROOT, "%3.0f%%  %s", done * 100, stage));
            }
        });
        describeFits(calibration, report);
        double planAccuracy = Internals.planAccuracy(calibration);
        report.put("plan_accuracy", planAccuracy);
        report.line("execution plans", "within 10%% of the best at %.0f%% of untrained sizes", planAccuracy * 100);
        if (output != null) {
            calibration.save(output);
        }
        if (gpuOutput != null) {
            Internals.saveGpu(calibration, gpuOutput);
        }
        Path file = output != null ? output : calibration.save();
        report.put("file", file.toString());
        report.put("calibrate_seconds", Units.since(start));
        report.line("written to", "%s", file);
        page.write("Calibration", report, figures -> figures.calibration(calibration));
    }

    private static void describeFits(Calibration calibration, Report report) {
        List<Map<String, Object>> fits = new ArrayList<>();
        Map<String, StringBuilder> rows = new LinkedHashMap<>();
        for (Calibration.Fit fit : calibration.fits()) {
            fits.add(Report.object(
                    "device",
                    Labels.of(fit.device()),
                    "arithmetic",
                    Notation.letter(fit.arithmetic()),
                    "kernel",
                    Notation.label(fit.kernel()),
                    "samples",
                    fit.samples(),
                    "outliers",
                    fit.outliers(),
                    "held_out_error",
                    fit.heldOutError()));
            rows.computeIfAbsent(
                            "  " + Labels.of(fit.device()) + " " + Notation.label(fit.kernel()),
                            unused -> new StringBuilder())
                    .append(String.format(
                            Locale.ROOT, "%s %4.1f%%   ", Notation.letter(fit.arithmetic()), fit.heldOutError() * 100));
        }
        report.put("fits", fits);
        report.line("fits", "median error on held-out samples, by arithmetic");
        rows.forEach((label, row) -> report.line(label, "%s", row));
    }
}
