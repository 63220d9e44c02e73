package dev.arak.bench.comparison;

import dev.arak.Analysis;
import dev.arak.Arak;
import dev.arak.Factorization;
import dev.arak.Transpose;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.MatrixFiles;
import dev.arak.matrix.SparseMatrix;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;

/** Calls the library as an application does, with its default options, and prints the best times as JSON. Argument: a file. */
public final class ApplicationRun {
    private static final double FACTORIZING_SECONDS = 6;
    private static final double ANALYZING_SECONDS = 2;

    private final Timings timings = new Timings();
    private final SparseMatrix a;
    private final DenseMatrix b;

    private ApplicationRun(SparseMatrix a) {
        this.a = a;
        b = DenseMatrix.of(a.rows(), 1, new Random(1).doubles(a.rows(), -1, 1).toArray());
    }

    public static void main(String[] arguments) throws IOException {
        new ApplicationRun(MatrixFiles.read(Path.of(arguments[0]))).measure();
    }

    private void measure() {
        Analysis analysis = timings.time("analyze", () -> Arak.analyze(a));
        step(analysis, 0);
        timings.put("peak_rss_bytes", Runs.peakBytes(ProcessHandle.current().pid()));
        repeat(FACTORIZING_SECONDS, () -> step(analysis, Comparison.REPEAT));
        repeat(ANALYZING_SECONDS, () -> timings.time("analyze", () -> Arak.analyze(a)));
        timings.print();
    }

    private void step(Analysis analysis, int bareSolves) {
        try (Factorization f = timings.time("factorize", () -> analysis.factorize(a))) {
            timings.time("checked_solve", () -> f.solve(b));
            for (int solve = 0; solve < bareSolves; solve++) {
                timings.time("solve", () -> f.solveUnchecked(b, Transpose.NONE));
            }
        }
    }

    private static void repeat(double seconds, Runnable work) {
        long start = System.nanoTime();
        for (int round = 0; round < Comparison.REPEAT || System.nanoTime() - start < seconds * 1e9; round++) {
            work.run();
        }
    }
}
