package dev.arak.bench.comparison;

import dev.arak.Analysis;
import dev.arak.Arak;
import dev.arak.Factorization;
import dev.arak.Transpose;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.MatrixFiles;
import dev.arak.matrix.SparseLayout;
import dev.arak.matrix.SparseMatrix;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;

/** Calls the library as an application does, with its default options, and prints the best times as JSON. Argument: a file. */
public final class ApplicationRun {
    static final int BLOCK = 32;
    static final int STEPS = 10;

    private static final double STEPPING_SECONDS = 4;
    private static final double BLOCK_SECONDS = 2;
    private static final double ANALYZING_SECONDS = 4;

    private final Timings timings = new Timings();
    private final SparseMatrix a;
    private final DenseMatrix b;

    private ApplicationRun(SparseMatrix a) {
        this.a = a;
        b = noise(1);
    }

    private DenseMatrix noise(int columns) {
        return DenseMatrix.of(
                a.rows(),
                columns,
                new Random(1).doubles((long) a.rows() * columns, -1, 1).toArray());
    }

    public static void main(String[] arguments) throws IOException {
        new ApplicationRun(MatrixFiles.read(Path.of(arguments[0]))).measure();
    }

    private void measure() {
        long start = System.nanoTime();
        Analysis analysis = Arak.analyze(a);
        Factorization f = answer(analysis);
        timings.put("first_answer_seconds", (System.nanoTime() - start) * 1e-9);
        timings.put("peak_rss_bytes", Runs.peakBytes(ProcessHandle.current().pid()));
        for (int step = 1; step < STEPS; step++) {
            f.close();
            f = answer(analysis);
        }
        timings.put("ten_steps_seconds", (System.nanoTime() - start) * 1e-9);
        loop(f);
        f.close();
        repeat(
                ANALYZING_SECONDS,
                () -> timings.time("new_pattern", () -> answer(Arak.analyze(a))).close());
        timings.print();
    }

    private Factorization answer(Analysis analysis) {
        Factorization f = analysis.factorize(a);
        f.solve(b);
        return f;
    }

    private void loop(Factorization f) {
        SparseLayout layout =
                SparseLayout.ofCompressedColumns(a.rows(), a.symmetry(), a.columnStarts(), a.rowIndices(), 0);
        double[] values = a.realValues();
        repeat(STEPPING_SECONDS, () -> {
            timings.time("factorize", () -> {
                f.refactorize(layout, values);
                return f;
            });
            timings.time("checked_solve", () -> f.solve(b));
            for (int solve = 0; solve < Comparison.REPEAT; solve++) {
                timings.time("solve", () -> f.solveUnchecked(b, Transpose.NONE));
            }
        });
        DenseMatrix block = noise(BLOCK);
        repeat(BLOCK_SECONDS, () -> timings.time("block_solve", () -> f.solve(block)));
    }

    private static void repeat(double seconds, Runnable work) {
        long start = System.nanoTime();
        for (int round = 0; round <= Comparison.REPEAT || System.nanoTime() - start < seconds * 1e9; round++) {
            work.run();
        }
    }
}
