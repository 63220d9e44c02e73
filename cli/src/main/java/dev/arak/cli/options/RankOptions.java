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
                    "Singular values up to this share of the matrix's norm count as zero; by default 2.2e-16 times its greater side.")
    double tolerance;

    public LeastSquares factorize(SparseMatrix a, double damping, Report report) {
        long start = System.nanoTime();
        LeastSquares factor = job.analyze(a, options -> Arak.leastSquares(a, damping, tolerance, options), report);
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
