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
import dev.arak.matrix.SparseMatrix;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Function;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The matrix and the options that {@code analyze}, {@code solve} and {@code schur} share, and their analysis. */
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

    private boolean hasPermutation;
    private double analyzeSeconds;

    @Parameters(
            index = "0",
            paramLabel = "MATRIX",
            description = "A Matrix Market or Harwell-Boeing file, or a SuiteSparse archive; - is standard input.")
    Path file = Path.of("");

    @Mixin
    DeviceOptions devices = new DeviceOptions();

    @Mixin
    ModelOptions models = new ModelOptions();

    @Option(names = "--method", paramLabel = "METHOD", description = "auto (default), cholesky, ldlt or lu.")
    void method(Method method) {
        options.method(method);
    }

    @Option(
            names = "--precision",
            paramLabel = "PRECISION",
            description = "double (default), single, or mixed: a single factor for answers in double.")
    void precision(Precision precision) {
        options.precision(precision);
    }

    @Option(
            names = "--low-rank",
            paramLabel = "TOLERANCE",
            description = "Compress the factor's large blocks, to a tolerance such as 1e-4.")
    double lowRank;

    @Option(names = "--ordering", paramLabel = "ORDERING", description = "auto (default), nd, amd or natural.")
    OrderingName ordering = OrderingName.AUTO;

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

    /** What messages call the matrix. */
    String name() {
        return Streams.inputName(file);
    }

    SparseMatrix read(Streams streams, Report report) throws IOException {
        options.threads(threads).lowRank(lowRank).ordering(ordering.ordering);
        models.applyTo(options);
        devices.applyTo(options);
        SparseMatrix a = streams.readSparse(file);
        report.line("matrix", "%s", InfoCommand.summary(a));
        if (a.rows() != a.columns()) {
            throw new IllegalArgumentException(
                    name() + ": the matrix must be square, and is " + a.rows() + " by " + a.columns());
        }
        return a;
    }

    void permutation(int[] order) {
        if (ordering != OrderingName.AUTO) {
            throw new IllegalArgumentException("--permutation takes the place of --ordering, so give only one");
        }
        options.permutation(order);
        hasPermutation = true;
    }

    Analysis analyze(SparseMatrix a, Report report) {
        Analysis analysis = analyze(a, built -> Arak.analyze(a, built), report);
        describe(analysis.ordering(), analysis.factorNonzeros(), analysis.flops(), report);
        return analysis;
    }

    /** Times an analysis of any kind, and names the file if the matrix does not suit it. */
    <T> T analyze(SparseMatrix a, Function<Options, T> analyzer, Report report) {
        long start = System.nanoTime();
        try {
            T analysis = analyzer.apply(options.build());
            analyzeSeconds = Units.since(start);
            report.put("n", a.rows());
            return analysis;
        } catch (IllegalArgumentException unsuitable) {
            throw new IllegalArgumentException(name() + ": " + unsuitable.getMessage(), unsuitable);
        }
    }

    void describe(Ordering used, long factorNonzeros, double flops, Report report) {
        String label = hasPermutation ? "given" : Main.label(OrderingName.of(used));
        report.put("ordering", label);
        report.put("analyze_seconds", analyzeSeconds);
        report.put("exact_factor_nonzeros", factorNonzeros);
        report.put("exact_flops", flops);
        report.line(
                "analysis",
                "%s; %s ordering, %,d entries in L, %s",
                Units.seconds(analyzeSeconds),
                label,
                factorNonzeros,
                Units.flops(flops));
    }

    void describe(Method method, Prediction prediction, Report report) {
        report.put("method", Main.label(method));
        report.put("predicted_factorize_seconds", prediction.seconds());
        report.put("predicted_heap_bytes", prediction.heapBytes());
        report.line(
                "predicted",
                "%s by %s in a warm JVM, with a heap of %s%s",
                Units.seconds(prediction.seconds()),
                Main.label(method),
                Units.bytes((double) prediction.heapBytes()),
                lowRank > 0 ? "; both rest on estimated ranks" : "");
        report.put("prediction_estimates_ranks", lowRank > 0);
    }
}
