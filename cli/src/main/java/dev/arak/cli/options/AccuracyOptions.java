package dev.arak.cli.options;

import dev.arak.Options;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that trade time for accuracy in a factorization. */
public final class AccuracyOptions {
    @Option(
            names = "--tolerance",
            paramLabel = "ERROR",
            description = "The backward error to reach; 1e-14 by default, 5e-6 in single precision.")
    @Nullable
    Double tolerance;

    @Option(
            names = "--pivot-threshold",
            paramLabel = "U",
            description = "No entry of L may exceed 1/U; 0.01 by default, at most 0.5.")
    @Nullable
    Double pivotThreshold;

    public void applyTo(Options.Builder options) {
        if (tolerance != null) {
            options.tolerance(tolerance);
        }
        if (pivotThreshold != null) {
            options.pivotThreshold(pivotThreshold);
        }
    }
}
