package dev.arak.cli;

import dev.arak.LeastSquares;
import dev.arak.cli.options.RankOptions;
import dev.arak.cli.output.Report;
import dev.arak.cli.output.Streams;
import dev.arak.cli.output.Units;
import dev.arak.matrix.DenseMatrix;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "nullspace",
        description = "Finds the rank of A, and an orthonormal basis of its null space.",
        footer = "  arak nullspace a.mtx -o basis.mtx")
final class NullSpaceCommand implements Subcommand {
    @Mixin
    RankOptions rank = new RankOptions();

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "Write the basis as the columns of a Matrix Market array; - is standard output.")
    Path output = Path.of("");

    @Override
    public void run(Streams streams, Report report) throws IOException {
        streams.willWrite(output);
        try (LeastSquares factor = rank.factorize(rank.job.readAnyShape(streams, report), report)) {
            DenseMatrix basis = factor.nullSpace();
            streams.write(output, basis);
            report.line(
                    "written to", "%s, with %s", Streams.outputName(output), Units.count(basis.columns(), "vector"));
        }
    }
}
