package dev.arak.cli;

import dev.arak.Analysis;
import dev.arak.Factorization;
import dev.arak.Method;
import dev.arak.Solution;
import dev.arak.TracedTask;
import dev.arak.Transpose;
import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.kernels.VectorSupport;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.MatrixFiles;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.calibration.Warmup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "solve", description = "Solves A X = B.")
final class SolveCommand implements Subcommand {
    private static final long LARGE_FILE_BYTES = 4 << 20;

    /** Plain loops do this many operations in the time that it takes to compile the vector ones. */
    private static final long FEW_OPERATIONS = 300_000_000;

    @Mixin
    AnalysisOptions job = new AnalysisOptions();

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "RHS",
            description = "B; by default A times a vector of ones.")
    @Nullable
    Path rightHandSide;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write X as a Matrix Market array.")
    @Nullable
    Path output;

    @Option(
            names = "--repeat",
            paramLabel = "R",
            description = "Factorize and solve R times, and report the best times.")
    int repeat = 1;

    @Option(
            names = "--trace",
            paramLabel = "FILE",
            description = "Write the factorization's tasks in Chrome's trace format.")
    @Nullable
    Path trace;

    private double factorizeSeconds = Double.POSITIVE_INFINITY;
    private double solveSeconds = Double.POSITIVE_INFINITY;

    @Option(
            names = "--tolerance",
            paramLabel = "ERROR",
            description = "The backward error to reach; 1e-14 by default, 5e-6 in single precision.")
    void tolerance(double tolerance) {
        job.options.tolerance(tolerance);
    }

    @Option(
            names = "--pivot-threshold",
            paramLabel = "U",
            description = "No entry of L may exceed 1/U; 0.01 by default, at most 0.5.")
    void pivotThreshold(double threshold) {
        job.options.pivotThreshold(threshold);
    }

    @Option(names = "--learn", description = "Let the times of this run refine the stored models.")
    boolean learn;

    @Override
    public void run(Report report) throws IOException {
        if (repeat < 1) {
            throw new IllegalArgumentException("--repeat must be at least 1, not " + repeat);
        }
        System.setProperty(VectorSupport.LEAST_OPERATIONS, Long.toString(repeat == 1 && !learn ? FEW_OPERATIONS : 0));
        job.options.learn(learn);
        SparseMatrix a = read(report);
        DenseMatrix b = rightHandSide(a);
        Analysis analysis = job.analyze(a, report);

        AnalysisOptions.describe(analysis, analysis.prediction(), report);
        for (int round = 1; round <= repeat; round++) {
            long start = System.nanoTime();
            try (Factorization factorization = analysis.factorize(a)) {
                factorizeSeconds = Math.min(factorizeSeconds, Units.since(start));
                if (round == 1) {
                    report.put("first_factorize_seconds", factorizeSeconds);
                }
                start = System.nanoTime();
                factorization.solveUnchecked(b, Transpose.NONE);
                solveSeconds = Math.min(solveSeconds, Units.since(start));
                if (round == repeat) {
                    describe(factorization, analysis.flops() * (a.isComplex() ? 4 : 1), report);
                    if (trace != null) {
                        ChromeTrace.write(trace, factorization.trace());
                    }
                    solve(factorization, b, report);
                }
            }
        }
    }

    /** Reading a large file leaves a core free, on which the kernels are compiled meanwhile. */
    private SparseMatrix read(Report report) throws IOException {
        if (job.threads < 2 || !Files.isRegularFile(job.file) || Files.size(job.file) < LARGE_FILE_BYTES) {
            return job.read(report);
        }
        Warmup warmup = new Warmup(new NumberType(false, false), Form.POTRF);
        warmup.start();
        try {
            return job.read(report);
        } finally {
            warmup.stop();
        }
    }

    private DenseMatrix rightHandSide(SparseMatrix a) throws IOException {
        if (rightHandSide == null) {
            double[] ones = new double[a.columns()];
            Arrays.fill(ones, 1);
            try {
                return a.multiply(DenseMatrix.of(ones.length, 1, ones));
            } catch (IllegalArgumentException overflow) {
                throw new IllegalArgumentException(
                        job.file + ": its row sums overflow, so give a right-hand side", overflow);
            }
        }
        DenseMatrix b = MatrixFiles.readDense(rightHandSide);
        if (b.rows() != a.rows()) {
            throw new IllegalArgumentException(
                    rightHandSide + " has " + b.rows() + " rows, and " + job.file + " has " + a.rows());
        }
        return b;
    }

    private void describe(Factorization factorization, double choleskyFlops, Report report) {
        double flops = choleskyFlops * (factorization.method() == Method.LU ? 2 : 1);
        report.put("method", Main.label(factorization.method()));
        report.put("factorize_seconds", factorizeSeconds);
        report.put("solve_seconds", solveSeconds);
        report.put("factor_bytes", factorization.factorBytes());
        double offloaded = offloadedShare(factorization.trace());
        report.put("flops_by_device", Report.object("cpu", flops * (1 - offloaded), "opencl", flops * offloaded));
        report.put("two_by_two_pivots", factorization.twoByTwoPivots());
        report.put("delayed_pivots", factorization.delayedPivots());
        report.put("perturbed_pivots", factorization.perturbedPivots());
        report.line(
                "factorization",
                "%s by %s, at %s/s, in %s",
                Units.seconds(factorizeSeconds),
                Main.label(factorization.method()),
                Units.flops(flops / factorizeSeconds),
                Units.bytes((double) factorization.factorBytes()));
        if (offloaded > 0) {
            report.line("devices", "did %.0f%% of the operations", 100 * offloaded);
        }
        if (factorization.method() != Method.CHOLESKY) {
            report.line(
                    "pivots",
                    "%,d 2x2, %,d delayed, %,d perturbed",
                    factorization.twoByTwoPivots(),
                    factorization.delayedPivots(),
                    factorization.perturbedPivots());
        }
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
        report.put("condition_estimate", factorization.conditionEstimate());
        report.line("condition", "about %.1e after equilibration", factorization.conditionEstimate());
    }

    private void solve(Factorization factorization, DenseMatrix b, Report report) throws IOException {
        long start = System.nanoTime();
        Solution solution = factorization.solve(b);
        double refineSeconds = Math.max(0, Units.since(start) - solveSeconds);
        report.put("refine_seconds", refineSeconds);
        report.put("refinement_steps", solution.refinementSteps());
        report.put("backward_error", solution.backwardError());
        report.line(
                "solve",
                "%s, and %s to check and refine (steps: %d)",
                Units.seconds(solveSeconds),
                Units.seconds(refineSeconds),
                solution.refinementSteps());
        report.line("backward error", "%.1e", solution.backwardError());
        if (rightHandSide == null) {
            double error = distanceFromOnes(solution.x());
            report.put("forward_error", error);
            report.line("forward error", "%.1e against all ones", error);
        }
        if (output != null) {
            MatrixFiles.write(output, solution.x());
        }
        if (factorization.isIllConditioned()) {
            report.end(
                    Status.ILL_CONDITIONED,
                    "the matrix is singular to working precision, so the solution may have no correct digit");
        }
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

    private static double distanceFromOnes(DenseMatrix x) {
        double distance = 0;
        for (int row = 0; row < x.rows(); row++) {
            distance = Math.max(distance, Math.hypot(x.real(row, 0) - 1, x.imaginary(row, 0)));
        }
        return distance;
    }
}
