package dev.arak.cli.options;

import dev.arak.Arak;
import dev.arak.LeastSquares;
import dev.arak.cli.output.Report;
import dev.arak.cli.output.Units;
import dev.arak.matrix.SparseMatrix;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that {@code lstsq} and {@code nullspace} share. */
public final class RankOptions {
    @Mixin
    public AnalysisOptions job = new AnalysisOptions();

    @Option(
            names = "--rank-tolerance",
            paramLabel = "SHARE",
            description =
                    "With the columns scaled to one length, singular values up to this share of the norm count as zero.")
    double tolerance;

    public LeastSquares factorize(SparseMatrix a, Report report) {
        job.options.rankTolerance(tolerance);
        long start = System.nanoTime();
        LeastSquares factor = job.analyze(a, options -> Arak.leastSquares(a, options), report);
        double seconds = Units.since(start);
        report.put("factorize_seconds", seconds);
        report.put("rank", factor.rank());
        report.line("rank", "%,d, found in %s", factor.rank(), Units.seconds(seconds));
        factor.inertia()
                .ifPresent(inertia -> report.line(
                        "eigenvalues",
                        "%,d positive, %,d negative, %,d zero",
                        inertia.positive(),
                        inertia.negative(),
                        inertia.zero()));
        return factor;
    }
}
