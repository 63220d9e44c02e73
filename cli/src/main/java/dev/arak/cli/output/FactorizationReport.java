package dev.arak.cli.output;

import dev.arak.Factorization;
import dev.arak.Method;
import dev.arak.Precision;
import dev.arak.TracedTask;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.OptionalDouble;
import java.util.stream.LongStream;

/** Reports what a factorization took, and what it tells of the matrix. */
public final class FactorizationReport {
    private FactorizationReport() {}

    /**
     * Describes the factor that is left after a condition estimate.
     *
     * @param seconds what it took, unless it was loaded */
    public static void describe(Factorization factorization, OptionalDouble seconds, Report report) {
        if (factorization.analysis().options().scratch().isPresent()) {
            disk(factorization, report);
        }
        // The estimate comes first, since it may replace an approximate factor.
        double condition = factorization.conditionEstimate();
        double flops = factorization.statistics().operations();
        report.put("method", Labels.of(factorization.method()));
        report.put("factor_bytes", factorization.factorBytes());
        seconds.ifPresentOrElse(
                taken -> cost(
                        factorization,
                        Math.max(0, flops - factorization.statistics().savedOperations()),
                        taken,
                        report),
                () -> report.line(
                        "factor", "by %s; it takes %s", Labels.of(factorization.method()), Units.bytes((double)
                                factorization.factorBytes())));
        if (report.has("ranks")) {
            ranks(factorization, report);
        }
        approximation(factorization, flops, report);
        pivots(factorization, report);
        properties(factorization, condition, report);
    }

    private static void approximation(Factorization factorization, double flops, Report report) {
        double compression = factorization.factorBytes() == 0
                ? 1
                : (double) factorization.statistics().fullRankBytes() / factorization.factorBytes();
        double tolerance = factorization.lowRankTolerance();
        report.put("precision", Labels.of(factorization.precision()));
        report.put("low_rank_tolerance", tolerance);
        report.put("approximate", factorization.isApproximate());
        report.put("discarded_factors", factorization.discardedFactors());
        if (factorization.discardedFactors() > 0) {
            report.line(
                    "made again",
                    "in %s precision and %s, since %d rougher %s not do",
                    Labels.of(factorization.precision()),
                    tolerance > 0 ? "tighter" : "full rank",
                    factorization.discardedFactors(),
                    factorization.discardedFactors() == 1 ? "factor would" : "factors would");
        }
        if (factorization.precision() == Precision.MIXED) {
            report.line("precision", "single in the factor, double in the answer");
        }
        if (tolerance > 0) {
            report.put("compression", compression);
            report.put("saved_flops", factorization.statistics().savedOperations());
            report.line(
                    "low rank",
                    "%.2f times smaller at a tolerance of %.0e; %.0f%% of the operations saved",
                    compression,
                    tolerance,
                    flops == 0 ? 0 : 100 * factorization.statistics().savedOperations() / flops);
        }
    }

    private static void cost(Factorization factorization, double flops, double seconds, Report report) {
        double offloaded = offloadedShare(factorization.trace());
        report.put("factorize_seconds", seconds);
        report.put("flops_by_device", Report.object("cpu", flops * (1 - offloaded), "opencl", flops * offloaded));
        report.line(
                "factorization",
                "%s by %s, at %s/s; the factor takes %s",
                Units.seconds(seconds),
                Labels.of(factorization.method()),
                Units.flops(flops / seconds),
                Units.bytes((double) factorization.factorBytes()));
        if (offloaded > 0) {
            report.line("devices", "did %.0f%% of the operations", 100 * offloaded);
        }
    }

    private static void pivots(Factorization factorization, Report report) {
        List<String> repairs = factorization.repairs().stream().map(Labels::of).toList();
        report.put("pivot_growth", factorization.pivotGrowth());
        report.put("repairs", repairs);
        if (!repairs.isEmpty()) {
            report.line(
                    "repaired",
                    "by %s, since the first factor could not be trusted",
                    String.join(", ", repairs).replace('-', ' '));
        }
        report.put("two_by_two_pivots", factorization.statistics().twoByTwoPivots());
        report.put("delayed_pivots", factorization.statistics().delayedPivots());
        report.put("perturbed_pivots", factorization.perturbedPivots());
        if (factorization.method() != Method.CHOLESKY) {
            report.line(
                    "pivots",
                    "%,d two-by-two, %,d delayed, %,d perturbed; a growth of %.2g",
                    factorization.statistics().twoByTwoPivots(),
                    factorization.statistics().delayedPivots(),
                    factorization.perturbedPivots(),
                    factorization.pivotGrowth());
        }
    }

    private static void properties(Factorization factorization, double condition, Report report) {
        factorization.determinant().ifPresent(determinant -> {
            report.put("log_abs_det", determinant.logAbs());
            report.put("det_phase_real", determinant.phaseReal());
            report.put("det_phase_imag", determinant.phaseImaginary());
            String phase = determinant.phaseImaginary() != 0
                    ? String.format(
                            Locale.ROOT, "(%.6f%+.6fi) * ", determinant.phaseReal(), determinant.phaseImaginary())
                    : determinant.phaseReal() < 0 ? "-" : "";
            report.line("determinant", "%sexp(%.10g)", phase, determinant.logAbs());
        });
        factorization.inertia().ifPresent(inertia -> {
            report.put("negative_eigenvalues", inertia.negative());
            report.line("eigenvalues", "%,d positive, %,d negative", inertia.positive(), inertia.negative());
        });
        report.put("condition_estimate", condition);
        report.line("condition", "about %.1e after equilibration", condition);
    }

    private static double offloadedShare(List<TracedTask> tasks) {
        double onDevices =
                tasks.stream().mapToDouble(TracedTask::deviceOperations).sum();
        return onDevices == 0
                ? 0
                : Math.min(
                        1,
                        onDevices
                                / tasks.stream()
                                        .mapToDouble(TracedTask::operations)
                                        .sum());
    }

    private static void disk(Factorization factorization, Report report) {
        report.put("bytes_written", factorization.bytesWritten());
        report.put("bytes_read", factorization.statistics().bytesRead());
        report.line(
                "disk", "%s written, %s read", Units.bytes((double) factorization.bytesWritten()), Units.bytes((double)
                        factorization.statistics().bytesRead()));
    }

    private static void ranks(Factorization factorization, Report report) {
        long[] held = factorization.statistics().bytesByRank().stream()
                .mapToLong(Long::longValue)
                .toArray();
        LongSummaryStatistics bytes = LongStream.of(held).summaryStatistics();
        report.put("factor_bytes_by_rank", held);
        report.put("bytes_sent", factorization.statistics().bytesSent());
        report.line(
                "ranks",
                "%d, which hold %s to %s each; %s sent",
                held.length,
                Units.bytes((double) bytes.getMin()),
                Units.bytes((double) bytes.getMax()),
                Units.bytes((double) factorization.statistics().bytesSent()));
    }
}
