package dev.arak.cli;

import dev.arak.Analysis;
import dev.arak.Factorization;
import dev.arak.InaccurateSolutionException;
import dev.arak.Solution;
import dev.arak.Transpose;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "solve",
        description = "Solves A X = B.",
        footer = {
            "  arak solve a.mtx b.csv -o x.mtx",
            "  arak solve a.mtx b.mtx --transpose plain -o - | tail -n +3",
            "  arak generate lap3d 40 -o - | arak solve - --json"
        })
final class SolveCommand implements Subcommand {
    @Mixin
    AnalysisOptions job = new AnalysisOptions();

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "RHS",
            description =
                    "B, as a matrix file or plain columns of numbers; by default the one whose solution is all ones.")
    @Nullable
    Path rightHandSide;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write X as a Matrix Market array; - is standard output.")
    @Nullable
    Path output;

    @Option(
            names = "--transpose",
            paramLabel = "KIND",
            description = "Solve with a transpose of A: none (default), plain or conjugate.")
    Transpose transpose = Transpose.NONE;

    @Mixin
    PermutationOption permutation = new PermutationOption();

    @Mixin
    AccuracyOptions accuracy = new AccuracyOptions();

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

    @Mixin
    PageOption page = new PageOption();

    @Option(names = "--learn", description = "Let the times of this run refine the stored models.")
    boolean learn;

    private double factorizeSeconds = Double.POSITIVE_INFINITY;
    private double solveSeconds = Double.POSITIVE_INFINITY;

    @Override
    public void run(Streams streams, Report report) throws IOException {
        streams.willRead(job.file, rightHandSide, permutation.file);
        streams.willWrite(output, trace, page.file);
        if (repeat < 1) {
            throw new IllegalArgumentException("--repeat must be at least 1, not " + repeat);
        }
        KernelCompilation.skipForSmallProblems(repeat == 1 && !learn);
        accuracy.applyTo(job.options.learn(learn));
        Progress progress = new Progress(streams, job.options);

        SparseMatrix a = KernelCompilation.whileReading(job, streams, report);
        DenseMatrix b = RightHandSide.of(rightHandSide, a, job.name(), transpose, streams, report);
        permutation.applyTo(job, a.rows(), streams);
        Analysis analysis = job.analyze(a, report);
        job.describe(analysis.method(), analysis.prediction(), report);

        for (int round = 1; round <= repeat; round++) {
            try (Factorization factorization =
                    progress.during(analysis.prediction().seconds(), () -> timeFactorization(analysis, a))) {
                if (round == 1) {
                    report.put("first_factorize_seconds", factorizeSeconds);
                }
                timeSolve(factorization, b);
                if (round == repeat) {
                    finish(factorization, analysis, a, b, streams, report);
                }
            }
        }
    }

    /** The factor is described after the solve, which may replace an approximate one. */
    private void finish(
            Factorization factorization,
            Analysis analysis,
            SparseMatrix a,
            DenseMatrix b,
            Streams streams,
            Report report)
            throws IOException {
        double flops = analysis.flops() * (a.isComplex() ? 4 : 1);
        long start = System.nanoTime();
        Solution solution;
        try {
            solution = factorization.solve(b, transpose);
        } catch (InaccurateSolutionException failure) {
            FactorizationReport.describe(factorization, flops, factorizeSeconds, report);
            throw failure;
        }
        double refineSeconds = Math.max(0, Units.since(start) - solveSeconds);
        FactorizationReport.describe(factorization, flops, factorizeSeconds, report);
        report.put("solve_seconds", solveSeconds);
        SolutionReport.describe(solution, transpose, solveSeconds, refineSeconds, report);
        if (trace != null) {
            streams.write(trace, out -> ChromeTrace.write(out, factorization.trace()));
        }
        deliver(solution, factorization.isIllConditioned(), streams, report);
        page.write(job.name(), report, figures -> {
            figures.matrix(a);
            figures.factor(analysis);
            figures.schedule(factorization.trace());
            figures.convergence(solution.convergence(), solution.tolerance());
        });
    }

    private Factorization timeFactorization(Analysis analysis, SparseMatrix a) {
        long start = System.nanoTime();
        Factorization factorization = analysis.factorize(a);
        factorizeSeconds = Math.min(factorizeSeconds, Units.since(start));
        return factorization;
    }

    private void timeSolve(Factorization factorization, DenseMatrix b) {
        long start = System.nanoTime();
        try {
            factorization.solveUnchecked(b, transpose);
        } catch (InaccurateSolutionException overflow) {
            // The checked solve will try a better factor, or report this.
        }
        solveSeconds = Math.min(solveSeconds, Units.since(start));
    }

    private void deliver(Solution solution, boolean illConditioned, Streams streams, Report report) throws IOException {
        if (rightHandSide == null) {
            SolutionReport.compareWithOnes(solution.x(), report);
        }
        if (output != null) {
            streams.write(output, solution.x());
            report.line("written to", "%s", Streams.outputName(output));
        } else if (rightHandSide != null) {
            report.line("solution", "not written; -o FILE writes it, and -o - prints it");
        }
        if (illConditioned) {
            report.end(
                    Status.ILL_CONDITIONED,
                    "the matrix is singular to working precision, so the solution may have no correct digit");
        }
    }
}
