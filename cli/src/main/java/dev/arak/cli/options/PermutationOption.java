package dev.arak.cli.options;

import dev.arak.cli.output.Streams;
import dev.arak.cli.output.Units;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that gives an order of elimination. */
public final class PermutationOption {
    @Option(
            names = "--permutation",
            paramLabel = "FILE",
            description = "Eliminate the unknowns in this order: a list of them all, counted from 1.")
    @Nullable
    public Path file;

    public void applyTo(AnalysisOptions job, int order, Streams streams) throws IOException {
        if (file == null) {
            return;
        }
        int[] permutation = streams.readUnknowns(file, order);
        if (permutation.length != order) {
            throw new IllegalArgumentException(Streams.inputName(file) + " lists "
                    + Units.count(permutation.length, "unknown") + ", and " + job.name() + " has " + order);
        }
        job.permutation(permutation);
    }
}
