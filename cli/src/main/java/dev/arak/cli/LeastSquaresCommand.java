package dev.arak.cli;

import dev.arak.LeastSquares;
import dev.arak.Transpose;
import dev.arak.cli.options.RankOptions;
import dev.arak.cli.options.RightHandSide;
import dev.arak.cli.output.Report;
import dev.arak.cli.output.Streams;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "lstsq",
        description = "Finds the shortest X that minimizes the norm of B - A X, for any shape and rank.",
        footer = "  arak lstsq a.mtx b.csv -o x.mtx")
final class LeastSquaresCommand implements Subcommand {
    @Mixin
    RankOptions rank = new RankOptions();

    @Parameters(index = "1", paramLabel = "RHS", description = "B, as a matrix file or plain columns of numbers.")
    Path rightHandSide = Path.of("");

    @Option(names = "--damping", paramLabel = "WEIGHT", description = "Also count the norm of X, times this weight.")
    double damping;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "Write X as a Matrix Market array; - is standard output.")
    Path output = Path.of("");

    @Override
    public void run(Streams streams, Report report) throws IOException {
        streams.willRead(rank.job.file, rightHandSide);
        streams.willWrite(output);
        SparseMatrix a = rank.job.readAnyShape(streams, report);
        DenseMatrix b = RightHandSide.of(rightHandSide, a, rank.job.name(), Transpose.NONE, streams, report);
        try (LeastSquares factor = rank.factorize(a, damping, report)) {
            DenseMatrix x = factor.solve(b);
            double residual = largestDistance(b, a.multiply(x));
            report.put("residual_norm", residual);
            report.line("residual", "%.6g in the 2-norm", residual);
            streams.write(output, x);
            report.line("written to", "%s", Streams.outputName(output));
        }
    }

    private static double largestDistance(DenseMatrix one, DenseMatrix other) {
        return IntStream.range(0, one.columns())
                .mapToDouble(j -> IntStream.range(0, one.rows())
                        .mapToDouble(i -> Math.hypot(
                                one.real(i, j) - other.real(i, j), one.imaginary(i, j) - other.imaginary(i, j)))
                        .reduce(0, Math::hypot))
                .max()
                .orElse(0);
    }
}
