package dev.arak.cli;

import dev.arak.cli.output.Labels;
import dev.arak.cli.output.Report;
import dev.arak.cli.output.Streams;
import dev.arak.matrix.MatrixFiles;
import dev.arak.matrix.SparseMatrix;
import dev.arak.testmatrices.ModelProblem;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "generate",
        description = "Writes a model problem.",
        footer = {"  arak generate lap3d 40 -o a.mtx.gz", "  arak generate stokes 20 -o - | arak solve -"})
final class GenerateCommand implements Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "KIND",
            description = "lap2d, lap3d, lap27, elasticity, tetra, convdiff, helmholtz or stokes.")
    ModelProblem kind = ModelProblem.LAP2D;

    @Parameters(
            index = "1",
            paramLabel = "SIZE",
            description = "Points, cells or elements per side; for tetra, all points.")
    int size;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "The Matrix Market file, compressed if its name ends in .gz; - is standard output.")
    Path output = Path.of("");

    @Override
    public void run(Streams streams, Report report) throws IOException {
        streams.willWrite(output);
        SparseMatrix a = kind.generate(size);
        streams.write(output, out -> MatrixFiles.write(out, a));
        report.put("n", a.rows());
        report.line("problem", "%s", kind.description());
        report.line("matrix", "%s", Labels.summary(a));
        report.line("written to", "%s", Streams.outputName(output));
    }
}
