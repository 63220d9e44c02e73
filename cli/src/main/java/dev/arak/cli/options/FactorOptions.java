package dev.arak.cli.options;

import dev.arak.Analysis;
import dev.arak.Factorization;
import dev.arak.Internals;
import dev.arak.Options;
import dev.arak.Prediction;
import dev.arak.cli.html.HtmlReport;
import dev.arak.cli.output.ChromeTrace;
import dev.arak.cli.output.FactorizationReport;
import dev.arak.cli.output.Progress;
import dev.arak.cli.output.Report;
import dev.arak.cli.output.Status;
import dev.arak.cli.output.Streams;
import dev.arak.cli.output.Units;
import dev.arak.matrix.SparseMatrix;
import java.io.IOException;
import java.nio.file.Path;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that {@code solve} and {@code factorize} share, and the factorizations that they lead to. */
public final class FactorOptions {
    @Mixin
    public AnalysisOptions job = new AnalysisOptions();

    @Mixin
    PermutationOption permutation = new PermutationOption();

    @Mixin
    AccuracyOptions accuracy = new AccuracyOptions();

    @Option(names = "--repeat", paramLabel = "R", description = "Do the work R times, and report the best times.")
    public int repeat = 1;

    @Option(
            names = "--trace",
            paramLabel = "FILE",
            description = "Write the factorization's tasks in Chrome's trace format.")
    @Nullable
    Path trace;

    @Mixin
    PageOption page = new PageOption();

    @Option(names = "--learn", description = "Let the times of this run refine the stored models.")
    boolean learn;

    private OptionalDouble bestSeconds = OptionalDouble.empty();

    /** Refuses what cannot work, before any work is done. */
    public void prepare(@Nullable Path input, @Nullable Path output, Streams streams) throws IOException {
        streams.willRead(job.file, input, permutation.file);
        streams.willWrite(output, trace, page.file);
        if (repeat < 1) {
            throw new IllegalArgumentException("--repeat must be at least 1, not " + repeat);
        }
        accuracy.applyTo(withHabits(job.options));
    }

    /** What matters on a rank that only serves the root. */
    public Options resources() {
        return withHabits(job.configured()).build();
    }

    private Options.Builder withHabits(Options.Builder options) {
        return options.learn(learn).shortLived(repeat == 1 && !learn);
    }

    public Factorization load(Streams streams, Report report) throws IOException {
        String idle = trace != null
                ? "--trace"
                : learn
                        ? "--learn"
                        : permutation.file != null ? "--permutation" : job.triangle != null ? "--triangle" : null;
        if (idle != null) {
            throw new IllegalArgumentException(
                    job.name() + " is a stored factor, so there is no factorization for " + idle);
        }
        return job.load(streams, report);
    }

    /**
     * Analyzes once and factorizes as often as asked, and returns the last factor.
     *
     * @param eachRound is given each factor
     */
    public Factorization factorize(SparseMatrix a, Consumer<Factorization> eachRound, Streams streams, Report report)
            throws IOException {
        Progress progress = new Progress(streams, job.options);
        permutation.applyTo(job, a.rows(), streams);
        Analysis analysis = job.analyze(a, report);
        Prediction predicted = analysis.prediction();
        job.describe(analysis.method(), predicted, report);
        for (int round = 1; ; round++) {
            Factorization factorization = progress.during(
                    round == 1 ? predicted.coldSeconds() : predicted.seconds(), () -> timed(analysis, a));
            if (round == 1) {
                report.put("first_factorize_seconds", bestSeconds.orElseThrow());
            }
            eachRound.accept(factorization);
            if (round == repeat) {
                Internals.savePace(analysis);
                return factorization;
            }
            factorization.close();
        }
    }

    private Factorization timed(Analysis analysis, SparseMatrix a) {
        long start = System.nanoTime();
        Factorization factorization = analysis.factorize(a);
        bestSeconds = OptionalDouble.of(Math.min(Units.since(start), bestSeconds.orElse(Double.POSITIVE_INFINITY)));
        return factorization;
    }

    public void describe(Factorization factorization, Report report) {
        FactorizationReport.describe(factorization, bestSeconds, report);
    }

    /** Writes the trace and the page, if they were asked for. */
    public void illustrate(
            Factorization factorization, Consumer<HtmlReport> moreFigures, Streams streams, Report report)
            throws IOException {
        if (trace != null) {
            streams.write(trace, out -> ChromeTrace.write(out, factorization.trace()));
        }
        page.write(job.name(), report, figures -> {
            figures.matrix(factorization.matrix());
            figures.factor(factorization.analysis());
            figures.schedule(factorization.trace());
            moreFigures.accept(figures);
        });
    }

    /** Has the command end with a warning status, if the matrix calls for one. */
    public static void judge(Factorization factorization, Report report) {
        if (factorization.isIllConditioned()) {
            report.end(
                    Status.ILL_CONDITIONED,
                    "the matrix is singular to working precision, so the solution may have no correct digit; 'arak lstsq' takes any rank");
        }
    }
}
