package dev.arak.cli;

import dev.arak.Factorization;
import dev.arak.cli.options.FactorOptions;
import dev.arak.cli.output.Report;
import dev.arak.cli.output.Streams;
import dev.arak.cli.output.Units;
import dev.arak.matrix.SparseMatrix;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "inverse",
        description = "Finds some entries of the inverse of A.",
        footer = {"  arak inverse a.mtx -o variances.mtx", "  arak inverse a.arak --entries pattern -o z.mtx"})
final class InverseCommand implements Subcommand {
    enum Entries {
        DIAGONAL,
        PATTERN
    }

    @Mixin
    FactorOptions factor = new FactorOptions();

    @Option(
            names = "--entries",
            paramLabel = "WHICH",
            description = "diagonal (default), or pattern for the stored positions of A and its transpose too.")
    Entries entries = Entries.DIAGONAL;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "Write them as a Matrix Market coordinate file; - is standard output.")
    Path output = Path.of("");

    @Override
    public void run(Streams streams, Report report) throws IOException {
        factor.prepare(null, output, streams);
        // No later check could tell that the inverse has no correct digit.
        factor.job.options.allowIllConditioned(false);
        try (Factorization factorization = streams.isStored(factor.job.file)
                ? factor.load(streams, report)
                : factor.factorize(factor.job.readAndWarmUp(streams, report), each -> {}, streams, report)) {
            factor.describe(factorization, report);
            SparseMatrix inverse;
            double seconds = Double.POSITIVE_INFINITY;
            int round = 0;
            do {
                long start = System.nanoTime();
                inverse = entries == Entries.DIAGONAL
                        ? factorization.inverseDiagonal()
                        : factorization.inverseOnPattern();
                seconds = Math.min(seconds, Units.since(start));
            } while (++round < factor.repeat);
            report.put("inverse_seconds", seconds);
            report.line("inverse", "%s for %,d stored entries", Units.seconds(seconds), inverse.storedEntries());
            streams.write(output, inverse);
            report.line("written to", "%s", Streams.outputName(output));
            FactorOptions.judge(factorization, report);
            factor.illustrate(factorization, figures -> {}, streams, report);
        }
    }
}
