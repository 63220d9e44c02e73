package dev.arak.cli;

import dev.arak.Analysis;
import dev.arak.Arak;
import dev.arak.Matching;
import dev.arak.Method;
import dev.arak.Options;
import dev.arak.Ordering;
import dev.arak.Precision;
import dev.arak.Prediction;
import dev.arak.Scheduler;
import dev.arak.matrix.MatrixFiles;
import dev.arak.matrix.SparseMatrix;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The matrix and the options that {@code analyze} and {@code solve} share, and the analysis that they lead to. */
final class AnalysisOptions {
    enum OrderingName {
        AUTO(Ordering.AUTO),
        ND(Ordering.NESTED_DISSECTION),
        AMD(Ordering.MINIMUM_DEGREE),
        NATURAL(Ordering.NATURAL);

        private final Ordering ordering;

        OrderingName(Ordering ordering) {
            this.ordering = ordering;
        }

        static OrderingName of(Ordering ordering) {
            return Arrays.stream(values())
                    .filter(name -> name.ordering == ordering)
                    .findAny()
                    .orElseThrow();
        }
    }

    enum Offload {
        MODEL,
        ALL
    }

    final Options.Builder options = Options.builder().allowIllConditioned(true);

    @Parameters(
            index = "0",
            paramLabel = "MATRIX",
            description = "A Matrix Market or Harwell-Boeing file, or an archive of the SuiteSparse collection.")
    Path file = Path.of("");

    @Mixin
    DeviceOptions devices = new DeviceOptions();

    @Mixin
    ModelOptions models = new ModelOptions();

    @Option(names = "--method", paramLabel = "METHOD", description = "auto (default), cholesky, ldlt or lu.")
    void method(Method method) {
        options.method(method);
    }

    @Option(names = "--precision", paramLabel = "PRECISION", description = "double (default) or single.")
    void precision(Precision precision) {
        options.precision(precision);
    }

    @Option(names = "--ordering", paramLabel = "ORDERING", description = "auto (default), nd, amd or natural.")
    void ordering(OrderingName name) {
        options.ordering(name.ordering);
    }

    @Option(
            names = "--matching",
            paramLabel = "WHEN",
            description = "Order by a weighted matching: auto (default), on or off.")
    void matching(Matching matching) {
        options.matching(matching);
    }

    @Option(names = "--static-pivoting", description = "Replace tiny pivots instead of delaying them.")
    void staticPivoting(boolean on) {
        options.staticPivoting(on);
    }

    @Option(
            names = {"-t", "--threads"},
            paramLabel = "N",
            description = "Threads to use; all cores by default.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Option(
            names = "--scheduler",
            paramLabel = "POLICY",
            description = "earliest-finish (default), static or work-stealing.")
    void scheduler(Scheduler scheduler) {
        options.scheduler(scheduler);
    }

    @Option(
            names = "--offload",
            paramLabel = "WHAT",
            description = "What devices get: what the model says (model, the default), or all they can do.")
    void offload(Offload what) {
        options.offloadAll(what == Offload.ALL);
    }

    @Option(
            names = "--device-memory",
            paramLabel = "SIZE",
            description = "The most memory to take on each device, such as 512M or 4G.")
    void deviceMemory(String size) {
        options.deviceMemory(Units.parseBytes(size));
    }

    SparseMatrix read(Report report) throws IOException {
        options.threads(threads);
        models.applyTo(options);
        devices.applyTo(options);
        SparseMatrix a = MatrixFiles.read(file);
        report.line("matrix", "%s", InfoCommand.summary(a));
        if (a.rows() != a.columns()) {
            throw new IllegalArgumentException(
                    file + ": the matrix must be square, and is " + a.rows() + " by " + a.columns());
        }
        return a;
    }

    Analysis analyze(SparseMatrix a, Report report) {
        long start = System.nanoTime();
        Analysis analysis;
        try {
            analysis = Arak.analyze(a, options.build());
        } catch (IllegalArgumentException unsuitable) {
            throw new IllegalArgumentException(file + ": " + unsuitable.getMessage(), unsuitable);
        }
        double seconds = Units.since(start);
        String ordering = Main.label(OrderingName.of(analysis.ordering()));
        report.put("n", analysis.order());
        report.put("method", Main.label(analysis.method()));
        report.put("ordering", ordering);
        report.put("analyze_seconds", seconds);
        report.put("exact_factor_nonzeros", analysis.factorNonzeros());
        report.put("exact_flops", analysis.flops());

        report.line(
                "analysis",
                "%s; %s ordering, %,d entries in L, %s",
                Units.seconds(seconds),
                ordering,
                analysis.factorNonzeros(),
                Units.flops(analysis.flops()));
        return analysis;
    }

    static void describe(Analysis analysis, Prediction prediction, Report report) {
        report.put("predicted_factorize_seconds", prediction.seconds());
        report.put("predicted_heap_bytes", prediction.heapBytes());
        report.line(
                "predicted",
                "%s by %s, in a heap of %s",
                Units.seconds(prediction.seconds()),
                Main.label(analysis.method()),
                Units.bytes((double) prediction.heapBytes()));
    }
}
