package dev.arak.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.arak.Analysis;
import dev.arak.Internals;
import dev.arak.Prediction;
import dev.arak.cli.options.AnalysisOptions;
import dev.arak.cli.options.PageOption;
import dev.arak.cli.options.PermutationOption;
import dev.arak.cli.output.Report;
import dev.arak.cli.output.Streams;
import dev.arak.cli.output.Units;
import dev.arak.matrix.SparseMatrix;
import dev.arak.mpi.Ranks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "analyze",
        description = "Orders a matrix and predicts time and memory, also for another machine.",
        footer = {
            "  arak analyze a.mtx",
            "  arak analyze a.mtx --threads 64 --gpus 2",
            "  arak analyze a.mtx --ranks 16 --threads 32 --bandwidth 10G",
            "  arak analyze a.mtx --ordering nd --write-permutation p.txt"
        })
final class AnalyzeCommand implements Subcommand {
    @Mixin
    AnalysisOptions job = new AnalysisOptions();

    @Mixin
    PermutationOption permutation = new PermutationOption();

    @Option(
            names = "--write-permutation",
            paramLabel = "FILE",
            description = "Write the order of elimination, as --permutation reads it; - is standard output.")
    @Nullable
    Path permutationOutput;

    @Mixin
    PageOption page = new PageOption();

    @Option(names = "--gpus", paramLabel = "N", description = "Predict for a machine with N GPUs of the GPU model.")
    int gpus;

    @Option(
            names = "--perturb",
            paramLabel = "A",
            description = "Let the scheduler see each cost times seeded noise in [1-A, 1+A].")
    double perturbation;

    @Option(
            names = "--ranks",
            paramLabel = "N",
            description = "Predict for N ranks of MPI, each a machine with these threads.")
    int ranks = 1;

    @Option(
            names = "--bandwidth",
            paramLabel = "SIZE",
            description = "What each rank's link carries in a second, such as 10G; as calibrated by default.")
    @Nullable
    String bandwidth;

    @Override
    public void run(Streams streams, Report report) throws IOException {
        streams.willRead(job.file, permutation.file);
        streams.willWrite(permutationOutput, page.file);
        job.options =
                Ranks.imagine(job.options.build(), ranks, bandwidth == null ? 0 : (double) Units.parseBytes(bandwidth))
                        .toBuilder();
        SparseMatrix a = job.read(streams, report);
        permutation.applyTo(job, a.rows(), streams);
        Analysis analysis = job.analyze(a, report);
        boolean thisMachine = gpus == 0 && perturbation == 0;
        Prediction prediction = thisMachine
                ? analysis.prediction()
                : analysis.simulate(analysis.options().threads(), gpus, perturbation);
        job.describe(analysis.method(), prediction, report);
        if (ranks > 1) {
            describeRanks(analysis.heapBytesByRank(), report);
        }
        report.put("work_seconds", prediction.workSeconds());
        report.put("critical_path_seconds", prediction.criticalPathSeconds());
        report.put("lower_bound_seconds", prediction.lowerBoundSeconds());
        report.line("work", "%s on one core", Units.seconds(prediction.workSeconds()));
        report.line("critical path", "%s", Units.seconds(prediction.criticalPathSeconds()));
        report.line("lower bound", "%s", Units.seconds(prediction.lowerBoundSeconds()));
        if (permutationOutput != null) {
            String list = Arrays.stream(analysis.permutation())
                    .mapToObj(unknown -> (unknown + 1) + "\n")
                    .collect(Collectors.joining());
            streams.write(permutationOutput, out -> out.write(list.getBytes(US_ASCII)));
            report.line("written to", "%s", Streams.outputName(permutationOutput));
        }
        page.write(job.name(), report, figures -> {
            figures.matrix(a);
            figures.factor(analysis);
            if (thisMachine) {
                figures.predictedSchedule(Internals.predictedTrace(analysis));
            }
        });
    }

    private static void describeRanks(long[] heapBytes, Report report) {
        report.put("ranks", heapBytes.length);
        report.put("predicted_heap_bytes_by_rank", heapBytes);
        report.line(
                "ranks",
                "%d; a heap of %s for the root, and up to %s for each of the others",
                heapBytes.length,
                Units.bytes((double) heapBytes[0]),
                Units.bytes((double) LongStream.of(heapBytes).skip(1).max().orElseThrow()));
    }
}
