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
        name = "factorize",
        description = "Factorizes A and stores the factor, which then stands for A in solve and info.",
        footer = {"  arak factorize a.mtx -o a.arak", "  arak solve a.arak b.mtx -o x.mtx"})
final class FactorizeCommand implements Subcommand {
    @Mixin
    FactorOptions factor = new FactorOptions();

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FACTOR",
            description = "Write the factor, with its matrix; - is standard output.")
    Path output = Path.of("");

    @Override
    public void run(Streams streams, Report report) throws IOException {
        factor.prepare(null, output, streams);
        SparseMatrix a = factor.job.readAndWarmUp(streams, report);
        try (Factorization factorization = factor.factorize(a, each -> {}, streams, report)) {
            // This may replace an approximate factor, and the one that is stored should be the one that will do.
            factor.describe(factorization, report);
            long start = System.nanoTime();
            streams.write(output, factorization::save);
            double seconds = Units.since(start);
            report.put("save_seconds", seconds);
            report.line("written to", "%s, in %s", Streams.outputName(output), Units.seconds(seconds));
            FactorOptions.judge(factorization, report);
            factor.illustrate(factorization, figures -> {}, streams, report);
        }
    }
}
